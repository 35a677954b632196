package preprocess

import (
	"context"

	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/fit"
)

// turns is how many times a step stops playing, and trains on what it has played.
const turns = 1000

// takeTurns plays numbered games until a learner has had some positions. Before each turn, load must hand the
// players the learner's weights. After it, progress hears the share of the work that is done.
func takeTurns(ctx context.Context, learner *fit.Online, positions int, load func(), play func(game uint64), progress func(done float64)) error {
	const leastTurn = 8000 // loading takes as long as a few hundred positions do
	for game := uint64(0); learner.Added() < positions && ctx.Err() == nil; {
		load()
		began := learner.Added()
		for ; learner.Added() < min(began+max(leastTurn, positions/turns), positions); game++ {
			play(game)
		}
		learner.Train(float64(began) / float64(positions))
		progress(min(1, float64(learner.Added())/float64(positions)))
	}
	return ctx.Err()
}

// decay is every step's weight decay.
const decay = 0.01

func newRunner(seed uint64) *playout.Runner {
	generator, _ := prng.Lookup(prng.Default) // always known
	return playout.NewRunner(generator.New(seed))
}
