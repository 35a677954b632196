package selfplay

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/spar"
	"darkchess/internal/results/stats"
)

// Duel is a quick match between two sets of weights, under the same search.
type Duel struct {
	// Pairs is the number of deals, each played from both sides: contested ones, unless FaceDown.
	Pairs, Nodes int
	FaceDown     bool
	Seed         uint64
	Workers      int
}

// Play returns the challenger's results.
func (d Duel) Play(ctx context.Context, challenger, holder *eval.Weights) (stats.Pairs, error) {
	var (
		pairs stats.Pairs
		lock  sync.Mutex
		group errgroup.Group
	)
	for worker := range min(d.Workers, d.Pairs) {
		group.Go(func() error {
			a, b := spar.NewPlayer(eval.New(challenger), nil, d.Nodes), spar.NewPlayer(eval.New(holder), nil, d.Nodes)
			for i := worker; i < d.Pairs && ctx.Err() == nil; i += d.Workers {
				seed := prng.Derive(d.Seed, uint64(i))
				halves := spar.Duel(seed, d.FaceDown, a, b) + 2 - spar.Duel(seed, d.FaceDown, b, a)
				lock.Lock()
				pairs[halves]++
				lock.Unlock()
			}
			return ctx.Err()
		})
	}
	err := group.Wait()
	return pairs, err
}
