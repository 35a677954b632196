package flatmc

import (
	"math"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/repeatable"
)

// Predict returns the chance that a flat sampler with far more playouts chooses each
// of a face-up game's moves. It spends about so many playouts, most of them on the
// moves that are still in the running, and fewer if isLate says so.
func Predict(runner *playout.Runner, game *cdc.Game, moves []cdc.Move, playouts int, isLate func() bool) []float64 {
	// deviation is about that of a playout's value, and reach the standard errors within which a move stays in.
	const deviation, reach = 0.8, 3
	results := make([]playout.Result, min(max(playouts/len(moves)/4, playout.Lanes), 256))
	starts, sums, running := startsAfter(game, moves), make([]float64, len(moves)), make([]int, len(moves))
	for i := range running {
		running[i] = i
	}
	each, best := 0, 0.0
	for playouts > 0 && len(running) > 1 && !isLate() {
		each, playouts, best = each+len(results), playouts-len(running)*len(results), math.Inf(-1)
		for _, i := range running {
			runner.Run(&starts[i], results)
			for j := range results {
				sums[i] -= results[j].Value() // which is the opponent's
			}
			best = max(best, sums[i])
		}
		running = slices.DeleteFunc(running, func(i int) bool { return best-sums[i] > reach*deviation*math.Sqrt(float64(each)) })
	}
	chances, total := make([]float64, len(moves)), 0.0
	for _, i := range running {
		chances[i] = repeatable.Exp((sums[i] - best) / (deviation * math.Sqrt(float64(max(1, each)))))
		total += chances[i]
	}
	for i := range chances {
		chances[i] /= total
	}
	return chances
}
