package preprocess

import (
	"context"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/spar"
)

// GoodPlay is the first step. It learns an evaluation and a policy by self-play.
type GoodPlay struct {
	Positions int
	// FaceDown is the share of games that start face down. The homework needs none.
	FaceDown float64
	Seed     uint64
}

// Learn calls progress after each turn, with the share of the work that is done.
func (g GoodPlay) Learn(ctx context.Context, progress func(done float64)) (*eval.Weights, error) {
	const nodes = 150
	weights, plan := new(eval.Weights), fit.Plan{Epochs: 4, Lambda: 0.7, Rate: 0.002, Decay: decay, Seed: g.Seed}
	learner := fit.NewOnline(weights, fit.OnlinePlan{Plan: plan, Parts: fit.Parts{FaceUp: true, FaceDown: g.FaceDown > 0, Policy: true}})
	evaluator := eval.New(weights)
	player := spar.NewPlayer(evaluator, nil, nodes)
	err := takeTurns(ctx, learner, g.Positions, func() { evaluator.Load(weights) }, func(number uint64) {
		game := player.PlayItself(prng.Derive(g.Seed, number), g.FaceDown)
		learner.AddGame(&game, cdc.NoColor)
	}, progress)
	weights.Round()
	return weights, err
}
