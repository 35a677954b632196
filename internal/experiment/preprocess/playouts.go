package preprocess

import (
	"context"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/spar"
)

const (
	// A walk has walkPlies, and then endPlayouts. Each ply passes walkLambda of what it finds back to the one before.
	walkPlies, endPlayouts = 8, 16
	walkLambda             = 0.75
)

// LearnPlayouts is the second step. It learns the mean of the baseline's random playouts from any board, and so its
// choice of move. The networks for good play only lead it to likely boards.
func LearnPlayouts(ctx context.Context, good *eval.Weights, positions int, progress func(done float64)) (*eval.Networks, error) {
	const seed, nodes = 2, 50
	weights := new(eval.Weights)
	w := walker{
		learner:   fit.NewOnline(weights, fit.OnlinePlan{Plan: fit.Plan{Epochs: 2, Rate: 0.001, Decay: decay}, Parts: fit.Parts{FaceUp: true}}),
		predictor: hope.NewPredictor(&weights.FaceUp), agent: spar.NewPlayer(eval.New(good), nil, nodes),
		random: prng.Seeded(seed), runner: newRunner(prng.Derive(seed, 0)), results: make([]playout.Result, endPlayouts),
	}
	err := takeTurns(ctx, w.learner, positions, func() { w.predictor.Load(weights) }, func(game uint64) { w.playGame(prng.Derive(seed, game)) }, progress)
	weights.Round()
	return &weights.FaceUp, err
}

// walker finds boards that the baseline will meet, and the means of playouts from them.
type walker struct {
	learner   *fit.Online
	predictor *hope.Predictor
	agent     *spar.Player
	random    *prng.Stream
	runner    *playout.Runner
	results   []playout.Result
}

// playGame has the agent play the model so far, and takes some walks from each of the model's positions.
func (w *walker) playGame(seed uint64) {
	// Most games stop after the opening, where a prediction is worth most.
	const sparseShare, wholeShare, openingPlies, mostPlies, walks = 0.05, 0.25, 12, 150, 3
	start, plies, side := deal.Random(seed), openingPlies, cdc.Color(w.random.IntN(2))
	if kind := w.random.Float64(); kind < sparseShare {
		start, plies = deal.Sparse(seed), mostPlies
	} else if kind < wholeShare {
		plies = mostPlies
	}
	game, board := cdc.NewGame(start, cdc.HW2), eval.NewBoard(start)
	for game.Ending() == cdc.Unfinished && game.Len() < plies {
		var ply cdc.Ply
		if board.Turn == side {
			var chances [cdc.MaxMoves]float64
			moves := game.Position().AppendMoves(nil)
			w.predictor.Predict(chances[:], &board, moves)
			ply.Move = moves[spar.Draw(chances[:len(moves)], w.random.Float64())]
			for range walks {
				w.walk(board, walkPlies)
			}
		} else {
			ply.Move = w.agent.Move(game)
		}
		spar.MustPlay(game, ply)
		board.Play(ply)
	}
}

// walk plays some plies of a playout, and teaches the value of each board on the way. It returns the first one's, as a chance.
//
// Playouts alone are noisy teachers. But their rule is known, so a board's value is the mean over its moves of the next board's,
// which the network estimates. The walk corrects that mean by what it finds after one move, and ends in real playouts.
func (w *walker) walk(board eval.Board, plies int) (value float32) {
	if mean, over := hope.Ending(&board); over {
		return hope.AsChance(mean)
	}
	if plies == 0 {
		value = hope.AsChance(hope.Mean(w.runner, &board, w.results))
		w.learner.AddChance(&board, value)
		return value
	}
	var (
		choices hope.Choices
		logits  [cdc.MaxMoves]float32
	)
	choices.List(&board)
	w.predictor.Rate(logits[:], &board, choices.Moves[:choices.Len])
	for i := range choices.Len {
		value += float32(float32(choices.Chances[i]) * eval.Sigmoid(logits[i]))
	}
	drawn, next := spar.Draw(choices.Chances[:choices.Len], w.random.Float64()), board
	next.Play(cdc.Ply{Move: choices.Moves[drawn]})
	value += float32(walkLambda * (1 - w.walk(next, plies-1) - eval.Sigmoid(logits[drawn])))
	w.learner.AddChance(&board, value)
	return value
}
