package study

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

func favouring(name, value string) func(map[string]string) float64 {
	return func(flags map[string]string) float64 { return 0.3 + 0.6*winsWith(name, value)(flags) }
}

func TestSweepFindsAndConfirmsTheBestOnFreshDeals(t *testing.T) {
	m := newModel(t, favouring("c", "2.125"))
	got, printed := m.run(t, "kind='sweep'\npreset='classic'\ngames=60\nconfirm=60\nset.rave=false\nvary.c=[9, 0.10, 2.125]")
	wantText(t, printed, "Highest score: c=2.125.", "Clearly worse than the highest: c=0.1, c=9.", "Confirmed:")
	if d := got.Sweep.Points[0].Difference; d.Low > -12 || d.High < -12 || got.Setup.Games != 300 || got.Setup.Preset != "classic" {
		t.Errorf("difference %+v should hold -12; setup %+v", d, got.Setup)
	}
	for i, job := range m.played[:180] {
		if first := m.played[i/6*6+i%2]; job.Pair != i/6 || job.Board != first.Board || job.Seed != first.Seed {
			t.Fatalf("game %d, %s, is not played deal by deal on the seeds of %s", i, job.ID, first.ID)
		}
	}
	for _, job := range m.played[180:] {
		if slices.ContainsFunc(m.played[:180], func(old arena.Job) bool { return old.Board.Position == job.Board.Position || old.Seed == job.Seed }) {
			t.Fatalf("%s is not fresh", job.ID)
		}
		if flags := flagsOf(job); flags["preset"] != "classic" || flags["rave"] != "off" {
			t.Fatalf("%s has the flags %v", job.ID, flags)
		}
	}
}

func TestGridRunsItsLastAxisFastest(t *testing.T) {
	got, _ := newModel(t, even).run(t, "kind='sweep'\ngames=2\n[vary]\nrave=[]\ndepth=[2,1]")
	var labels []string
	for _, point := range got.Sweep.Points {
		labels = append(labels, point.Label)
	}
	if want := []string{"rave=on depth=1", "rave=on depth=2", "rave=off depth=1", "rave=off depth=2"}; !slices.Equal(labels, want) {
		t.Errorf("got %q, want %q", labels, want)
	}
}

func TestSettingAVariedParameterOnlyMovesItsDefault(t *testing.T) {
	got, _ := newModel(t, even).run(t, "kind='sweep'\ngames=2\nset.c=3\nset.depth=2\nvary.c=[1,2]")
	if !cmp.Equal(got.Setup.Fixed, map[string]string{"depth": "2"}) || got.Sweep.Axes[0].Default != "3" {
		t.Errorf("fixed %v, axis %+v", got.Setup.Fixed, got.Sweep.Axes[0])
	}
}

func TestATieGoesToTheDefaultWhichNeedsNoConfirmation(t *testing.T) {
	m := newModel(t, func(map[string]string) float64 { return 1 })
	got, _ := m.run(t, "kind='sweep'\ngames=4\nconfirm=4\nset.c=2\nvary.c=[1,2.0,3]")
	if got.Sweep.Best != 1 || got.Sweep.Confirmation != nil {
		t.Errorf("got %+v", got.Sweep)
	}
}

func TestGivenBoardsRepeatWithFreshSeeds(t *testing.T) {
	m := newModel(t, even)
	got, _ := m.run(t, fmt.Sprintf("kind='sweep'\ngames=12\nboards=['%s']\nvary.c=[1,2]", writeFile(t, "small.txt", smallBoard)))
	seeds := map[uint64]bool{}
	for _, job := range m.played {
		seeds[job.Seed] = true
		wantText(t, job.Board.Name, "small")
	}
	if len(seeds) != 12 || got.Setup.Games != 24 || got.Setup.Boards != "1 supplied board" {
		t.Errorf("%d seeds, %+v", len(seeds), got.Setup)
	}
}

func TestAblationTellsHelpFromHarm(t *testing.T) {
	m := newModel(t, func(flags map[string]string) float64 {
		switch "off" {
		case flags["rave"]:
			return 0.05
		case flags["pruning"]:
			return 0.95
		}
		return 0.5
	})
	_, printed := m.run(t, "kind='ablation'\npreset='classic'\ngames=60\nset.depth-i='off'")
	wantText(t, printed, "Helps: rave. Harms: pruning. No clear effect: uct, expansion, temperature.")
}

const generatorStudy = "kind='generators'\ngames=60\nplayouts=50\ntimed-games=40\ntime='3ms'\ntimings=2\ntiming='1us'\ntest-numbers=65536"

func TestGeneratorsSayWhetherScoresDiffer(t *testing.T) {
	m := newModel(t, even)
	_, printed := m.run(t, generatorStudy+"\nseed=2")
	wantText(t, printed, "No two generators clearly differ", "would have shown four times in five")

	m = newModel(t, favouring("prng", "libc"))
	first, _ := m.run(t, generatorStudy)
	if g := first.Generators; !g.EqualPlayouts.Differ || !g.EqualTime.Differ || g.EqualTime.Points[0].Games != 40 {
		t.Errorf("got %+v and %+v", g.EqualPlayouts, g.EqualTime)
	}
	for i, job := range m.played {
		want := protocol.Budget{Playouts: 50}
		if i >= 4*60 {
			want = protocol.Budget{Time: 3 * time.Millisecond}
		}
		if job.Players[arena.A].Budget != want || job.Players[arena.B].Budget != want {
			t.Fatalf("%s has %+v, want %v", job.ID, job.Players, want)
		}
	}
	again, _ := m.run(t, generatorStudy)
	if diff := cmp.Diff(first, again); diff != "" {
		t.Errorf("a resumed run measured again:\n%s", diff)
	}
}

func TestSPRTDecidesAlikeOnAnyWorkers(t *testing.T) {
	for _, test := range []struct {
		chance float64
		games  int
		want   summary.Decision
	}{{0.7, 2000, summary.AcceptH1}, {0.35, 2000, summary.AcceptH0}, {0.7, 4, summary.Undecided}} {
		text := fmt.Sprintf("kind='sprt'\nelo1=80\ngames=%d", test.games)
		m := newModel(t, func(map[string]string) float64 { return test.chance })
		alone, _ := m.run(t, text)
		if alone.SPRT.Decision != test.want || alone.Setup.Games > 400 {
			t.Errorf("at a chance of %v: %s after %d games", test.chance, alone.SPRT.Decision, alone.Setup.Games)
		}
		m.dir, m.workers = t.TempDir(), 7
		together, _ := m.run(t, text)
		if diff := cmp.Diff(alone, together); diff != "" {
			t.Errorf("seven workers changed the result:\n%s", diff)
		}
	}
}

func TestALuckAdjustedSPRTDecidesSooner(t *testing.T) {
	const text = "kind='sprt'\nelo1=40\nlogistic=true\nface-down=true\nluck-adjusted="
	run := func(adjusted string) (*summary.SPRT, string) {
		m := newModel(t, func(map[string]string) float64 { return 0.56 })
		m.luckPart = 0.6
		got, printed := m.run(t, text+adjusted)
		return got.SPRT, printed
	}
	plain, _ := run("false")
	adjusted, printed := run("true")
	wantText(t, printed, "Luck-adjusted Elo: +", "H1 accepted")
	if 2*adjusted.Result.Games > plain.Result.Games {
		t.Errorf("%d games adjusted, and %d plain", adjusted.Result.Games, plain.Result.Games)
	}
	if _, err := load(t, "kind='sprt'\nluck-adjusted=true"); err == nil || !strings.Contains(err.Error(), ":2: luck-adjusted is for games with flips") {
		t.Errorf("face up: %v", err)
	}
}

func TestAnUndecidedSPRTGoesOnWithMoreGames(t *testing.T) {
	const text = "kind='sprt'\nelo1=80\ngames="
	chance := func(map[string]string) float64 { return 0.7 }
	want, _ := newModel(t, chance).run(t, text+"2000")
	m := newModel(t, chance)
	if short, _ := m.run(t, text+"4"); short.SPRT.Decision != summary.Undecided {
		t.Fatal(short.SPRT.Decision)
	}
	got, _ := m.run(t, text+"2000")
	if diff := cmp.Diff(want, got); diff != "" || m.played[0].Pair != 2 {
		t.Errorf("it went on at pair %d; in one go (-) and extended (+):\n%s", m.played[0].Pair, diff)
	}
}

func TestOneStepOfTuningIsSingular(t *testing.T) {
	_, printed := newModel(t, func(map[string]string) float64 { return 0.5 }).run(t, "kind='tune'\ngames=4\nstep-games=4\nconfirm=0\nvary.c=[0,2]")
	wantText(t, printed, "After 1 step:")
}

func TestTuneClimbsConfirmsAndResumes(t *testing.T) {
	const text = "kind='tune'\ngames=1200\nconfirm=60\nset={c=0.2, depth=1}\nvary={c=[0,2], depth=[1,3]}"
	m := newModel(t, func(flags map[string]string) float64 {
		return 0.95 - 0.4*math.Abs(summary.Number(flags["c"])-1.3) - 0.2*(3-summary.Number(flags["depth"]))
	})
	first, printed := m.run(t, text)
	wantText(t, printed, "Confirmed:")
	if c, depth := first.Tune.Params[0], first.Tune.Params[1]; c.Start != 0.2 || math.Abs(c.Tuned-1.3) > 0.25 || depth.Tuned != 3 {
		t.Errorf("got %+v", first.Tune.Params)
	}
	if lastProbe, fresh := m.played[1199], m.played[1200]; fresh.Pair <= lastProbe.Pair || fresh.Board != (paired.BoardSet{Variant: arena.VariantOf("hw2"), Seed: 1}).Deal(fresh.Pair) {
		t.Errorf("%s follows %s", fresh.ID, lastProbe.ID)
	}
	again, _ := m.run(t, text)
	if diff := cmp.Diff(first, again); diff != "" || len(m.played) > 0 {
		t.Errorf("resuming played %d games:\n%s", len(m.played), diff)
	}
}

func TestOpenRefusesAChangedStudyOrAnAgentItCannotSet(t *testing.T) {
	m := newModel(t, even)
	m.run(t, "kind='ablation'\ngames=2")
	for want, agent := range map[string]arena.Engine{
		"games was 2 and is now 4":    modelEngines[0],
		"is not this project's agent": {Command: "./other"},
		"command has --c=1":           {Command: "agent --c=1", Program: "darkchess-agent"},
	} {
		s, err := load(t, "kind='ablation'\ngames=4")
		must(t, err)
		wantText(t, fmt.Sprint(s.Open(t.Context(), arena.Engines{agent, modelEngines[1]}, runner.Options{Dir: m.dir})), want)
	}
}

func TestTheThinkingTimeCanBeSweptOnSparseDeals(t *testing.T) {
	m := newModel(t, even)
	got, printed := m.run(t, "kind='sweep'\ngames=2\nsparse=true\nopponent-playouts=7\nvary.milliseconds=[30, 10]")
	if strings.Contains(printed, "Default:") || strings.Contains(printed, "--confirm") {
		t.Errorf("a time has no default, but the table speaks of one:\n%s", printed)
	}
	if !got.Setup.Budget.Swept || got.Setup.Boards != "1 sparse deal" {
		t.Errorf("setup %+v", got.Setup)
	}
	for i, job := range m.played {
		want := [2]protocol.Budget{{Time: time.Duration(10+i/2*20) * time.Millisecond}, {Playouts: 7}}
		if job.Players[arena.A].Budget != want[0] || job.Players[arena.B].Budget != want[1] || job.Board != (paired.BoardSet{Variant: arena.VariantOf("hw2"), Seed: 1, Sparse: true}).Deal(0) {
			t.Errorf("job %+v", job)
		}
	}
}

func TestSettingsThatPlayIdenticalGamesAreNamed(t *testing.T) {
	m := newModel(t, func(flags map[string]string) float64 { return min(1, summary.Number(flags["c"])) })
	got, printed := m.run(t, "kind='sweep'\ngames=40\nvary.c=[0.5,1,2]")
	wantText(t, printed, "The settings c=1 and c=2 played identical games")
	if points := got.Sweep.Points; points[0].SameAs != "" || !points[2].Difference.Unbounded || strings.Contains(printed, "[-26.00") {
		t.Errorf("got %+v in\n%s", points, printed)
	}
}
