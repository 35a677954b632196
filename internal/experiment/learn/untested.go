package learn

import (
	"context"
	"slices"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/selfplay"
)

// Untested is the loop with no test: every round's weights play the next. It suits
// many small rounds, as at the start, whose gains no short duel could show.
type Untested struct {
	Settings
	Rounds int
	Folder selfplay.Folder
}

// Learn calls done after each round, with the end of its learning curve.
func (u Untested) Learn(ctx context.Context, weights *eval.Weights, done func(number int, weights *eval.Weights, end fit.Point) error) error {
	var rounds [][]string // the newest first
	for number := range u.Rounds {
		play, plan := u.Play, u.Fit
		play.Weights, play.Seed = weights, prng.Derive(u.Play.Seed, uint64(number))
		fresh, err := u.Folder.Fill(ctx, play, u.Games)
		if err != nil {
			return err
		}
		// Early rounds are soon outdated, so the window grows with the run.
		rounds = slices.Insert(rounds[:min(len(rounds), u.Window-1, 1+number/2)], 0, fresh)
		plan.Seed, plan.Epochs, plan.Rate = play.Seed, plan.Epochs/float64(len(rounds)), plan.Rate*float64(u.Rounds-number)/float64(u.Rounds)
		var end fit.Point
		if weights, err = fit.Run(ctx, weights, slices.Concat(rounds...), plan, fit.Watcher{Warn: u.Folder.Warn, Point: func(p fit.Point) { end = p }}); err != nil {
			return err
		}
		if err := done(number+1, weights, end); err != nil {
			return err
		}
	}
	return nil
}
