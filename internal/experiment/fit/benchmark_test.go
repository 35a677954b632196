package fit

import (
	"testing"

	"darkchess/internal/ai/eval"
)

// BenchmarkFit times whole fits from nothing on one thread, reading and the learning curve included.
func BenchmarkFit(b *testing.B) {
	paths, plan := playGames(b, 1000), Plan{Epochs: 2, Lambda: 0.65, Rate: 0.003, Decay: 0.01, Seed: 1, Workers: 1}
	var last Point
	for b.Loop() {
		must(Run(b.Context(), new(eval.Weights), paths, plan, Watcher{Point: func(p Point) { last = p }}))
	}
	b.ReportMetric(float64(b.N*last.Trained)/b.Elapsed().Seconds(), "positions/s")
}
