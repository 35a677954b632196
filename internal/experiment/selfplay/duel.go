package selfplay

import (
	"context"
	"sync"

	"golang.org/x/sync/errgroup"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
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
			var a, b Player
			a.follow(Plan{Weights: challenger, Nodes: d.Nodes})
			b.follow(Plan{Weights: holder, Nodes: d.Nodes})
			for i := worker; i < d.Pairs && ctx.Err() == nil; i += d.Workers {
				seed := prng.Derive(d.Seed, uint64(i))
				halves := d.playGame(seed, &a, &b) + 2 - d.playGame(seed, &b, &a)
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

// playGame returns the half points of the player that moves first.
func (d Duel) playGame(seed uint64, first, second *Player) (halves int) {
	secret := deal.Random(seed)
	start := afterFirstFlip(secret, prng.Seeded(prng.Derive(seed, 0)))
	if !d.FaceDown {
		start = deal.Contested(seed)
	}
	first.search.Clear()
	second.search.Clear()
	game := cdc.NewGame(start, cdc.HW2)
	var judge adjudicator
	for ; game.Ending() == cdc.Unfinished; first, second = second, first {
		choice := first.choose(game)
		if judge.isDecided(&choice.Forecast) {
			return halvesOf(start.Turn(), judge.winner)
		}
		mustPlay(game, cdc.Ply{Move: choice.Move, Revealed: secret.At(choice.Move.To())})
	}
	return halvesOf(start.Turn(), game.Winner())
}

func halvesOf(side, winner cdc.Color) int {
	switch winner {
	case side:
		return 2
	case cdc.NoColor:
		return 1
	}
	return 0
}
