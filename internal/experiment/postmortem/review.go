package postmortem

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"darkchess/cdc"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
)

// Review is what became of one side's points in one game.
type Review struct {
	// Case has no Game, so that a long run fits in memory.
	Case
	Last cdc.Position
	// Cause is empty unless the game was drawn or lost.
	Cause    Cause
	Mistakes []Mistake
	// Start is what the start position was worth, and End what the side scored.
	// For an unfinished game that is what the last position is worth.
	Start, End Points
	// Forgone is what the last position was worth to a side that forfeited.
	Forgone Points
}

// Review examines a case. It fails only if ctx ends.
func (e *Examiner) Review(ctx context.Context, c Case) (Review, error) {
	if _, most := c.Game.Rules().Points(); most != FullPoints.Total { // the evaluation knows only the homework's points
		c.Score = c.Game.Position().Score(c.Side, c.Winner)
	}
	r := Review{Case: c, Last: c.Game.Position(), Cause: e.whyNotWon(ctx, c), Start: expected(e.startForecast(ctx, c), c.Side)}
	switch {
	case c.Unfinished:
		r.End = expected(e.forecast(ctx, c.Game, c.Side), c.Side)
	case c.Forfeited:
		r.Forgone = expected(e.forecast(ctx, c.Game, c.Side), c.Side)
	case c.Winner == c.Side:
		r.End = Points{c.Score, c.Score - cdc.WinPoints}
	case c.Winner == cdc.NoColor:
		r.End = Points{c.Score, c.Score - cdc.DrawPoints}
	}
	var err error
	r.Game = nil
	r.Mistakes, err = e.Mistakes(ctx, c.Game, c.Side)
	return r, err
}

// ReviewAll examines on every core the cases that read visits, and returns them in the order of their IDs.
func ReviewAll(ctx context.Context, nodes int, read func(visit func(Case) error) error) ([]Review, error) {
	var (
		cases   = make(chan Case)
		reviews []Review
		lock    sync.Mutex
	)
	group, ctx := errgroup.WithContext(ctx)
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() error {
			examiner, err := NewExaminer()
			if err != nil {
				return err
			}
			examiner.Nodes = nodes
			for c := range cases {
				review, err := examiner.Review(ctx, c)
				if err != nil {
					return err
				}
				lock.Lock()
				reviews = append(reviews, review)
				lock.Unlock()
			}
			return nil
		})
	}
	group.Go(func() error {
		defer close(cases)
		return read(func(c Case) error {
			select {
			case cases <- c:
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		})
	})
	err := group.Wait()
	slices.SortFunc(reviews, func(a, b Review) int {
		return cmp.Or(cmp.Compare(len(a.ID), len(b.ID)), cmp.Compare(a.ID, b.ID), cmp.Compare(a.Side, b.Side))
	})
	return reviews, err
}

// Causes counts the games of a run that side A did not win by their cause, the commonest first.
// It looks at no single ply, and so is quick.
func Causes(ctx context.Context, run string) ([]summary.Cause, error) {
	examiner, err := NewExaminer()
	if err != nil {
		return nil, err
	}
	reader, err := journal.NewReader(run)
	if err != nil {
		return nil, err
	}
	defer reader.Close()
	var counts causeCounts
	err = ReadRun(reader, "a", func(c Case) error {
		counts.add(examiner.whyNotWon(ctx, c))
		return ctx.Err()
	})
	return counts, err
}
