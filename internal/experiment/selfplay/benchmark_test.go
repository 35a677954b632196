package selfplay

import (
	"testing"

	"darkchess/internal/ai/eval"
)

// BenchmarkSelfPlay plays the same games in every iteration, on one thread. But for
// the smaller tables, whose solving is not timed, the settings are those of `experiments selfplay`.
func BenchmarkSelfPlay(b *testing.B) {
	const games = 100
	plan := Plan{Weights: must(eval.Load("")), Nodes: 600, FaceDown: 0.35, TablePieces: 3, Seed: 1}
	var player Player
	must(player.Play(b.Context(), plan, Batch{}))
	for b.Loop() {
		must(player.Play(b.Context(), plan, Batch{Games: games}))
	}
	b.ReportMetric(float64(b.N*games)/b.Elapsed().Seconds(), "games/s")
}
