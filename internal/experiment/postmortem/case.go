package postmortem

import (
	"cmp"
	"errors"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
)

// Case is a game that side A did not win.
type Case struct {
	ID    string
	Side  cdc.Color
	Cause Cause
	Final cdc.Position
}

// Collect examines the games that side A did not win in a run's folder or journal.
func Collect(run string) ([]Case, error) {
	examiner, err := NewExaminer()
	if err != nil {
		return nil, err
	}
	reader, err := journal.NewReader(run)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	if reader.Header.Command == "tournament" {
		return nil, errors.New("a tournament has no one side A: play a match, and examine that")
	}
	var cases []Case
	err = reader.Games(func(played arena.Game) error {
		read, err := played.ChessRecord()
		if err != nil || played.Winner == arena.A {
			return err
		}
		game := read.Game
		c := Case{ID: played.Job.ID, Side: played.ColorOf(arena.A), Cause: Forfeit, Final: game.Position()}
		if played.Forfeit == nil {
			c.Cause = examiner.Examine(game, c.Side)
		}
		cases = append(cases, c)
		return nil
	})
	slices.SortFunc(cases, func(a, b Case) int { return cmp.Or(cmp.Compare(a.Cause, b.Cause), cmp.Compare(a.ID, b.ID)) })
	return cases, err
}

// Count counts the result of [Collect] by cause, the commonest first.
func Count(cases []Case) []summary.Cause {
	var counts []summary.Cause
	for i, c := range cases {
		if i == 0 || c.Cause != cases[i-1].Cause {
			counts = append(counts, summary.Cause{Cause: string(c.Cause)})
		}
		counts[len(counts)-1].Games++
	}
	slices.SortStableFunc(counts, func(a, b summary.Cause) int { return cmp.Compare(b.Games, a.Games) })
	return counts
}
