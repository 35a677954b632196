// Package fit learns the evaluation's weights from self-play. Each round plays
// games with the weights so far, and then trains on the latest rounds' positions.
package fit

import (
	"context"
	"math"
	"slices"
	"sync"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
)

// Plan says how long and how to learn.
type Plan struct {
	// FaceDown trains the networks for face-down pieces in place of the face-up
	// ones. Those judge a game from its last flip on, so they are trained first.
	FaceDown bool
	Rounds   int
	// Games are played in each round, with a search of about Nodes for each ply.
	Games, Nodes int
	// Lambda is that of TD(lambda): a target is the game's result, of which each
	// ply on the way back keeps this share and takes the rest from what the search
	// expected there. A low one gives less noise, but learns slowly what lies far ahead.
	Lambda float32
	// Rate is the optimiser's first step size. It falls to a twentieth.
	Rate    float64
	Seed    uint64
	Workers int
}

// Round reports on one round.
type Round struct {
	Number, Positions int
	// Draws is the share of drawn games.
	Draws float64
	// Error is the root mean square error of the chances of winning, on the
	// round's positions before they were trained on.
	Error float64
}

const (
	// window is the number of rounds whose positions are kept, and reuse how
	// often each is trained on in that time.
	window, reuse = 40, 3
	// A batch has a fixed number of parts, so that its sum, and with it the
	// result, does not depend on the number of workers.
	batchParts, partSize = 2, 1024
	finalRateShare       = 0.05
)

// Run improves weights in place. It calls report after each round, and stops at
// its first error.
func Run(ctx context.Context, weights *eval.Weights, plan Plan, report func(Round) error) error {
	var (
		rounds    [][]sample
		optimiser = new(adam)
		random    = prng.Seeded(plan.Seed)
	)
	trained := &weights.FaceUp
	if plan.FaceDown {
		weights.FaceDown, trained = *weights.ForFaceDown(), &weights.FaceDown
	}
	for number := range plan.Rounds {
		fresh, draws := playRound(ctx, weights, plan, prng.Derive(plan.Seed, uint64(number)))
		if err := ctx.Err(); err != nil {
			return err
		}
		round := Round{Number: number + 1, Positions: len(fresh), Draws: draws, Error: testError(trained, fresh)}
		if len(fresh) > 0 {
			// Early rounds are soon outdated, so the window grows with the run.
			rounds = append(rounds[max(0, len(rounds)-min(window-1, 1+number/2)):], fresh)
			remaining := (1 + math.Cos(math.Pi*float64(number)/float64(plan.Rounds))) / 2
			train(trained, optimiser, rounds, random, plan.Rate*(finalRateShare+(1-finalRateShare)*remaining), plan.Workers)
		}
		if err := report(round); err != nil {
			return err
		}
	}
	return nil
}

func playRound(ctx context.Context, weights *eval.Weights, plan Plan, seed uint64) (samples []sample, draws float64) {
	games, drawn := make([][]sample, plan.Games), make([]bool, plan.Games)
	inParallel(plan.Workers, func(worker int) {
		player := newSelfPlayer(weights, plan)
		for i := worker; i < plan.Games && ctx.Err() == nil; i += plan.Workers {
			games[i], drawn[i] = player.play(prng.Derive(seed, uint64(i)))
		}
	})
	for _, isDraw := range drawn {
		if isDraw {
			draws++
		}
	}
	return slices.Concat(games...), draws / float64(plan.Games)
}

func testError(weights *eval.Networks, samples []sample) float64 {
	const stride = 8 // neighbouring positions say much the same
	m, unused := model{weights: weights}, new(eval.Networks)
	total, count := 0.0, 0.0
	for i := 0; i < len(samples); i += stride {
		total, count = total+m.learn(&samples[i], unused), count+2
	}
	return math.Sqrt(total / max(1, count))
}

func train(weights *eval.Networks, optimiser *adam, rounds [][]sample, random *prng.Stream, rate float64, workers int) {
	gradients := make([]eval.Networks, batchParts)
	batch := make([]sample, batchParts*partSize)
	workers = min(workers, batchParts)
	for range 1 + reuse*len(rounds[len(rounds)-1])/len(batch) {
		for i := range batch {
			round := rounds[random.IntN(len(rounds))]
			batch[i] = round[random.IntN(len(round))]
		}
		inParallel(workers, func(worker int) {
			m := model{weights: weights}
			for part := worker; part < batchParts; part += workers {
				for i := range partSize {
					m.learn(&batch[part*partSize+i], &gradients[part])
				}
			}
		})
		optimiser.step(weights, gradients, rate)
	}
}

func inParallel(workers int, work func(worker int)) {
	var group sync.WaitGroup
	for worker := range workers {
		group.Go(func() { work(worker) })
	}
	group.Wait()
}

// Untrained returns small random weights to start from.
func Untrained(seed uint64) *eval.Weights {
	all, random := new(eval.Weights), prng.Seeded(seed)
	weights := &all.FaceUp
	scatter := func(row []float32, reach float64) {
		for i := range row {
			row[i] = float32(reach * (2*random.Float64() - 1))
		}
	}
	flat := eval.Flat(weights)
	scatter(flat[:len(flat)-len(eval.Flat(&weights.Hiding))], 0.02)
	for i := range weights.Inputs {
		scatter(weights.Inputs[i][:], 0.2)
	}
	for i := range weights.Heads {
		scatter(weights.Heads[i][:], 0.1)
	}
	for kind := range weights.Out[0] {
		// What is good for a piece is good for its side, whoever is to move.
		scatter(weights.Out[0][kind][:], 0.5)
		for i, weight := range weights.Out[0][kind] {
			weights.Out[1][kind][i] = -weight
		}
	}
	return all
}
