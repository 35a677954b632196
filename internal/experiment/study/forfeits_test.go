package study

import (
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

func forfeitsWith(side arena.Side, name, value string) func(map[string]string) arena.Side {
	return func(flags map[string]string) arena.Side {
		if flags[name] == value {
			return side
		}
		return arena.Nobody
	}
}

func TestEveryStudySaysWhichSettingsForfeited(t *testing.T) {
	for _, test := range []struct {
		study             string
		forfeiter         func(map[string]string) arena.Side
		printed, recorded string
	}{
		{"kind='sweep'\ngames=4\nconfirm=0\nvary.c=[1,2]", forfeitsWith(arena.A, "c", "2"), "The agent forfeited 4 of 4 games with c=2.", `"agent_forfeits":4`},
		{"kind='ablation'\npreset='classic'\ngames=4", forfeitsWith(arena.B, "rave", "off"), "The opponent forfeited 4 of 4 games with no rave.", `"opponent_forfeits":4`},
		{generatorStudy, forfeitsWith(arena.A, "prng", "libc"), "The agent forfeited 40 of 40 games with libc.", `"agent_forfeits":40`},
		{"kind='sprt'\ngames=4", forfeitsWith(arena.A, "c", ""), "The agent forfeited 4 of 4 games.", `"agent_forfeits":4`},
		{"kind='tune'\ngames=8\nconfirm=6\nvary.c=[1,2]", forfeitsWith(arena.A, "c", ""), "The agent forfeited 6 of 6 games with default.", `"agent_forfeits":6`},
	} {
		m := newModel(t, even)
		m.forfeiter = test.forfeiter
		got, printed := m.run(t, test.study)
		recorded, err := json.Marshal(got)
		must(t, err)
		wantText(t, printed, test.printed)
		wantText(t, string(recorded), test.recorded)
	}
}

func TestTuneSaysWhereItsProbesForfeited(t *testing.T) {
	m := newModel(t, even)
	m.forfeiter = func(flags map[string]string) arena.Side {
		if summary.Number(flags["c"]) > 1 {
			return arena.A
		}
		return arena.Nobody
	}
	got, printed := m.run(t, "kind='tune'\ngames=32\nstep-games=4\nconfirm=0\nset.c=1\nvary.c=[0,2]")
	var values []float64
	for _, job := range m.played {
		if m.forfeiter(flagsOf(job)) == arena.A {
			values = append(values, summary.Number(flagsOf(job)["c"]))
		}
	}
	wantText(t, printed, fmt.Sprintf("The agent forfeited %d of 32 games", len(values)), fmt.Sprintf("c from %v to %v.", slices.Min(values), slices.Max(values)))
	recorded, err := json.Marshal(got.Tune)
	must(t, err)
	for _, value := range values {
		wantText(t, string(recorded), fmt.Sprintf(`{"values":[%v],"games":2,"forfeits":2,"agent_forfeits":2}`, value))
	}
}
