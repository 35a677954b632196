package compat

import (
	"testing"
	"time"

	"darkchess/internal/experiment/runspec"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

func TestAMatchFileDescribesItsRun(t *testing.T) {
	run := runspec.New(protocol.Budget{})
	options := append(append(run.Options(), run.GamesOption(2, "")), run.SideOptions("")...)
	if err := run.Fill(options, must(runspec.ReadFile("testdata/0.3.0/match.toml", "match")), nil); err != nil {
		t.Fatal(err)
	}
	if run.Agent != "agent --c 0.8" || !run.Contested || run.Games != 200 || run.Budget.Iterations != 300 || run.OpponentBudget.Time != 5*time.Millisecond {
		t.Errorf("got %+v", run)
	}
}

func TestAJournalKeepsItsDice(t *testing.T) {
	reader := must(journal.NewReader("testdata/0.3.0/dice.jsonl"))
	defer reader.Close()
	var first []string
	err := reader.Games(func(game arena.Game) error {
		first = append(first, game.Job.FirstOutcome+", "+game.Plies[0].Move)
		return nil
	})
	if err != nil || len(first) != 2 || first[0] != "1, a3-b2 4" {
		t.Errorf("got %q, %v", first, err)
	}
}
