package rating

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

type side struct {
	command  string
	playouts int
	build    string
}

// played returns the folder of a match of 20 games, in which a takes three points in four.
func played(t *testing.T, rules string, a, b side) string {
	t.Helper()
	variant := arena.VariantOf(rules)
	m := match.Match{Pairing: paired.Pairing{Variant: variant}, Boards: paired.BoardSet{Variant: variant, Deals: 10}, Rounds: 1}
	for i, s := range []side{a, b} {
		e := arena.Engine{Name: fmt.Sprint(i), Command: s.command, Program: "darkchess-" + strings.Fields(s.command)[0], Version: "1", Checksum: s.build}
		m.Engines, m.Pairing.Players[i] = append(m.Engines, e), arena.Player{Engine: e.Name, Budget: protocol.Budget{Playouts: s.playouts}}
	}
	report, err := m.Play(t.Context(), runner.Options{Dir: t.TempDir(), Play: func(_ context.Context, job arena.Job) (arena.Game, error) {
		result := arena.Result{Winner: arena.A}
		if job.Pair%2 == 0 && job.First == arena.B {
			result.Winner = arena.B
		}
		return arena.Game{Result: result}, nil
	}})
	if err != nil {
		t.Fatal(err)
	}
	return report.Dir
}

func TestRunsShareAScaleThroughTheirPlayers(t *testing.T) {
	baseline, agent := side{"baseline", 100, ""}, side{"agent", 100, "aaaaaaaa"}
	first := played(t, "hw2", agent, baseline)
	longer := played(t, "hw2", side{"agent", 400, agent.build}, side{"agent --playouts 100", 400, agent.build})
	rebuilt := played(t, "server2021", side{"agent", 100, "bbbbbbbb"}, agent)
	outside := played(t, "hw2", side{command: "a/run.sh"}, side{command: "b/run.sh"})
	for _, test := range []struct {
		runs   []string
		anchor string
		want   []string
	}{
		{[]string{first}, "", []string{"agent +191 [", "baseline 0 (anchor) 20 5-0-15"}},
		{[]string{first, longer}, "", []string{"agent, 400 playouts a ply +382 [", "agent, 100 playouts a ply +191 [", "40 games from 2 runs, on 10 deals"}},
		{[]string{first, longer}, "400", []string{"baseline, 100 playouts a ply -382 ["}},
		{[]string{first, rebuilt}, "", []string{"agent (version 1, build bbbbbb) +382", "rules hw2 and server2021"}},
		{[]string{outside}, "", []string{"b/run.sh -191"}},
		{[]string{first, first}, "", []string{"20 games from 2 runs", "Left out: 20 games that came twice."}},
		{[]string{first, outside}, "", []string{`no game connects these 2 groups, so they have no common scale: ("agent", "baseline") and ("a/run.sh", "b/run.sh")`}},
		{[]string{first, longer}, "agent", []string{`the anchor "agent" could be any of`}},
		{[]string{first}, "mine", []string{`the anchor "mine" is none of the players: "agent", "baseline"`}},
		{[]string{first, "../../release/compat/testdata/0.1.0/connect4.jsonl"}, "", []string{"games of connect4, which share no scale"}},
		{[]string{played(t, "hw2", agent, agent)}, "", []string{"no game between two different players"}},
	} {
		var printed strings.Builder
		result, err := Runs(t.Context(), test.runs, test.anchor)
		if err == nil {
			err = Sheet(result).Print(&printed)
		}
		got := strings.Join(strings.Fields(fmt.Sprint(&printed, " ", err)), " ")
		for _, want := range test.want {
			if !strings.Contains(got, want) {
				t.Errorf("no %q in %q", want, got)
			}
		}
	}
}
