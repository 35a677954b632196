package preprocess

import (
	"context"

	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/spar"
)

// LearnPoints is the third step. It learns what can be taken from the baseline, and by which moves. The real one is
// far too slow to spar with, so the network of the second step plays in its place.
// Learning starts from the networks for good play, which know much of the game already.
func LearnPoints(ctx context.Context, good *eval.Weights, playouts *eval.Networks, positions int, progress func(done float64)) (*hope.Model, error) {
	const seed, nodes = 3, 400
	weights, evaluator := &eval.Weights{FaceUp: good.FaceUp, Policy: good.Policy}, eval.New(good)
	learner := fit.NewOnline(weights, fit.OnlinePlan{Plan: fit.Plan{Epochs: 4, Lambda: 0.8, Rate: 0.001, Decay: decay}, Parts: fit.Parts{FaceUp: true, Policy: true}})
	player, partner := spar.NewPlayer(evaluator, nil, nodes), spar.NewPartner(hope.NewPredictor(playouts), newRunner(seed))
	err := takeTurns(ctx, learner, positions, func() { evaluator.LoadHope(&weights.FaceUp, &weights.Policy) }, func(number uint64) {
		game, weak := player.PlayBaseline(prng.Derive(seed, number), partner)
		learner.AddGame(&game, weak)
	}, progress)
	weights.Round()
	return &hope.Model{Playouts: *playouts, Points: weights.FaceUp, Policy: weights.Policy}, err
}
