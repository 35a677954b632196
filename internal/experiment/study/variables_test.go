package study

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/internal/experiment/runspec"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

func TestTheAgentsBudgetIsAParameterLikeAnother(t *testing.T) {
	for text, want := range map[string]struct {
		first, last protocol.Budget
		printed     string
	}{
		"vary.playouts=[400, 100]":                {protocol.Budget{Playouts: 100}, protocol.Budget{Playouts: 400}, "Default: playouts=2000."},
		"iterations=50\nvary.iterations=[40, 10]": {protocol.Budget{Iterations: 10}, protocol.Budget{Iterations: 40}, "Default: iterations=50."},
		"vary.time=['1s', '0.02 s']":              {protocol.Budget{Time: 20 * time.Millisecond}, protocol.Budget{Time: time.Second}, "time=20ms"},
		"time='5ms'\nvary.milliseconds=[5,1]":     {protocol.Budget{Time: time.Millisecond}, protocol.Budget{Time: 5 * time.Millisecond}, "Default: milliseconds=5."},
		"set.playouts=9\nvary.c=[1,2]":            {protocol.Budget{Playouts: 9}, protocol.Budget{Playouts: 9}, "at 9 playouts a ply against baseline at 7"},
	} {
		m := newModel(t, even)
		_, printed := m.run(t, "kind='sweep'\ngames=2\nopponent-playouts=7\n"+text)
		wantText(t, printed, want.printed)
		if first, last := m.played[0].Players, m.played[3].Players; first[arena.A].Budget != want.first || last[arena.A].Budget != want.last || last[arena.B].Budget.Playouts != 7 {
			t.Errorf("%s: got %+v and %+v", text, first, last)
		}
	}
}

func TestTuningWithNoDefaultStartsInTheMiddle(t *testing.T) {
	m := newModel(t, func(map[string]string) float64 { return 1 })
	_, printed := m.run(t, "kind='tune'\ngames=8\nconfirm=2\nvary.time=['10ms','30ms']")
	wantText(t, printed, "--time 20ms")
	if last := m.played[len(m.played)-1]; last.Players[arena.A].Budget.Time != 20*time.Millisecond {
		t.Errorf("the default was %+v", last.Players)
	}
}

func TestPresetsAndWeightsAreSwept(t *testing.T) {
	m := newModel(t, favouring("preset", "classic"))
	got, printed := m.run(t, "kind='sweep'\ngames=20\nvary.preset=[]\nvary.weights=['bundled', 'nets/my net.bin']")
	wantText(t, printed, "Highest score: preset=classic", "preset=default weights=my net.bin", "Default: preset=default, weights=bundled.")
	own, other := flagsOf(m.played[0])["weights"], flagsOf(m.played[2])["weights"]
	if own != "" || !filepath.IsAbs(other) || filepath.Base(other) != "my net.bin" || got.Setup.Preset != "" {
		t.Errorf("the weights were %q and %q, in %+v", own, other, got.Setup)
	}
}

func TestOnlyCommasSeparateTheValuesOfAPlaceholder(t *testing.T) {
	flags, err := ParameterFlags(nil, []string{"folder = my tables, b", "c=1 2，3,"})
	must(t, err)
	spec, err := Describe(runspec.Source{Kind: "sweep", Flags: flags})
	must(t, err)
	spec.Agent = "agent --tables-folder {folder}"
	s, err := New(spec)
	must(t, err)
	if got := s.Spec().Vary; !slices.Equal(got[0].Values, []string{"my tables", "b"}) || !slices.Equal(got[1].Values, []string{"1", "2", "3"}) {
		t.Errorf("got %q", got)
	}
}

func TestParametersThatAnAgentCannotTakeAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"agent='./mine'\nvary.effort=[1,2]":                 "write {effort} in its command",
		"agent='./mine {effort}'\nvary.efort=[1,2]":         `did you mean "effort"?`,
		"agent='./mine {a} {b}'\nvary.a=[1,2]":              "has {b}, which has no value",
		"agent='./mine {a}'\nvary.a=[1,1.0]":                "a has the value 1.0 twice",
		"agent='./mine {a}'\nconfirm=2\nvary.a=[1,2]":       "a has no default to confirm against",
		"agent='./mine {a}'\nvary.a=[1,2]\nvary.c=[1,2]":    "only the {placeholders}",
		"agent='./mine'\nvary.playouts=[1,2]":               "keeps its own time",
		"agent='agent --playouts {n}'\nvary.n=[1,2]":        "has a budget of its own",
		"vary.playouts=[1,2]\nvary.time=['1s','2s']":        "playouts and time are each the agent's budget",
		"vary.time=[1,2]":                                   "want a time with its unit",
		"preset='classic'\nvary.weights=['a.bin','b.bin']":  "weights has no effect while evaluation is off",
		"set.search='negascout'\nvary.preset=[]":            "preset=classic: --search negascout needs",
		"agent='./mine {a}'\nvary.a=[\"x\\ny\", \"other\"]": "want one line of text",
	} {
		s, err := load(t, "kind='sweep'\n"+text)
		if err == nil {
			agent := arena.Engine{Command: s.Spec().Agent, Program: "darkchess-" + strings.Fields(s.Spec().Agent)[0]}
			err = s.Open(t.Context(), arena.Engines{agent, modelEngines[1]}, runner.Options{Dir: t.TempDir(), DryRun: true})
		}
		wantText(t, fmt.Sprint(err), want)
	}
}
