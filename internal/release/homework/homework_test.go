package homework

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"darkchess/internal/base/atomicfile"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/present/report"
	"darkchess/internal/present/report/finding"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// newPlan has the project's own studies of a preset.
func newPlan(t *testing.T, preset string) Plan {
	p := Plan{Within: 10 * time.Minute, Cores: 2, Preset: preset, Folder: t.TempDir(), AgentBuild: "a", Opponent: "baseline", Boards: make([]arena.Board, 10)}
	p.StudyFiles, _ = filepath.Glob("../../../" + report.StudyFolder(preset) + "/*.toml")
	return p
}

func write(t *testing.T, path, text string) {
	if err := atomicfile.Write(path, []byte(text)); err != nil {
		t.Fatal(err)
	}
}

// A machine pretends to play, on a pretended clock.
type machine struct {
	// before is the time of the build, and slowness how much longer than on a typical core a game takes.
	before, match time.Duration
	slowness      float64
	// stopAt names the study during which the run is interrupted.
	stopAt string
}

type outcome struct {
	commands, order, leftOut []string
	// games is what each setting of a study got.
	games map[string]int
	took  time.Duration
}

var typical = machine{before: 90 * time.Second, match: 2 * time.Minute, slowness: 1}

func (m machine) play(t *testing.T, p Plan) (o outcome) {
	o.games = map[string]int{}
	synctest.Test(t, func(t *testing.T) {
		w, err := p.Resume()
		if err != nil {
			t.Fatal(err)
		}
		began := time.Now()
		o.leftOut, err = w.Play(m.before, 20*time.Second, func(_ string, args ...string) error {
			if o.commands = append(o.commands, strings.Join(args, " ")); args[0] == "match" {
				time.Sleep(m.match)
				return summary.Write(p.summaryPath("bench"), sample.Match("bench", 1, 20))
			}
			study, _ := p.readTask(args[len(args)-1])
			name := strings.TrimPrefix(study.name, "classic-")
			if name == m.stopAt {
				return context.Canceled
			}
			share, _ := time.ParseDuration(args[2])
			time.Sleep(share)
			played := sample.Ablation(1)
			played.Setup.Games = int(float64(p.Cores) * float64(share) / float64(study.perGame) / m.slowness)
			o.order, o.games[name] = append(o.order, name), played.Setup.Games*study.games/int(study.cost/study.perGame)
			return summary.Write(p.summaryPath(study.name), played)
		})
		if (err != nil) != (m.stopAt != "") {
			t.Fatal(err)
		}
		o.took = m.before + time.Since(began)
	})
	return o
}

func TestTenMinutesGiveTheRequiredStudiesEnoughGames(t *testing.T) {
	for _, preset := range []string{"default", "classic"} {
		for _, slowness := range []float64{0.5, 1, 1.5} {
			p, m := newPlan(t, preset), typical
			m.slowness = slowness
			o := m.play(t, p)
			t.Log(preset, slowness, o.games)
			if !slices.Equal(o.order[:2], []string{"c", "generators"}) || len(o.order)+len(o.leftOut) != len(p.StudyFiles) || o.took > p.Within || o.took < p.Within*9/10 {
				t.Errorf("%s at %v: played %v and left out %v in %v", preset, slowness, o.order, o.leftOut, o.took)
			}
			for name, games := range o.games {
				if games < finding.FewestGames {
					t.Errorf("%s at %v: %s has %d games a setting", preset, slowness, name, games)
				}
			}
			for _, command := range o.commands {
				if strings.Contains(command, "--preset classic") != (preset == "classic") {
					t.Errorf("%s plays %s", preset, command)
				}
			}
		}
	}
}

func TestTheTimeDecidesWhichStudiesArePlayed(t *testing.T) {
	p := newPlan(t, "default")
	p.Within = 2 * time.Minute
	if o := (machine{match: 20 * time.Second, slowness: 1}).play(t, p); len(o.order) != 2 || o.leftOut[0] != "RAVE" {
		t.Errorf("two minutes play %v, and not %v", o.order, o.leftOut)
	}
	p.Within = 24 * time.Hour
	if o := typical.play(t, p); o.leftOut != nil || !strings.Contains(o.commands[0], "--time 9.5s") {
		t.Errorf("a day leaves out %v, and plays %s", o.leftOut, o.commands[0])
	}
	if o := (machine{match: time.Hour, slowness: 1}).play(t, newPlan(t, "default")); o.games["generators"] < finding.FewestGames {
		t.Errorf("a slow opponent leaves the studies %v", o.games)
	}
}

func TestOnlyTheSamePlanIsResumed(t *testing.T) {
	p, interrupted := newPlan(t, "default"), typical
	interrupted.stopAt = "rave"
	first := interrupted.play(t, p)
	second := typical.play(t, p)
	if second.order[0] != "rave" || len(second.commands) != len(second.order) || first.took+second.took-typical.before > p.Within {
		t.Errorf("after %v in %v, it played %v in %v", first.order, first.took, second.commands, second.took)
	}
	if third := typical.play(t, p); third.commands != nil || third.leftOut == nil || !slices.Equal(third.leftOut, second.leftOut) {
		t.Errorf("a finished plan plays %v, and leaves out %v", third.commands, third.leftOut)
	}
	write(t, p.summaryPath("my-own-match"), "{}")
	p.AgentBuild = "b"
	if o := typical.play(t, p); !strings.HasPrefix(o.commands[0], "match") || o.order[0] != "c" || !p.isPlayed("my-own-match") {
		t.Errorf("with another agent: %v", o.commands)
	}
}

func TestTheResultsOfAnotherPlanAreKept(t *testing.T) {
	p := newPlan(t, "default")
	typical.play(t, p)
	write(t, p.summaryPath("c"), "an hour's work")
	other := newPlan(t, "classic")
	other.Folder = p.Folder
	typical.play(t, other)
	for name, want := range map[string]string{"results/c.json": "an hour's work", "plan.txt": "within 10m0s"} {
		if got, err := os.ReadFile(filepath.Join(p.Folder, "earlier-1", name)); !strings.HasPrefix(string(got), want) {
			t.Errorf("%s holds %q (%v)", name, got, err)
		}
	}
}

func TestOtherResultsAreLeftAlone(t *testing.T) {
	p := newPlan(t, "default")
	write(t, p.summaryPath("bench"), "{}")
	_, err := p.Resume()
	if _, lost := os.Stat(p.summaryPath("bench")); err == nil || lost != nil {
		t.Errorf("got %v and %v", err, lost)
	}
}
