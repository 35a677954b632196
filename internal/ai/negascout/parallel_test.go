package negascout

import (
	"runtime"
	"testing"

	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/chess/deal"
)

func TestThreadsKeepAnExactSearchExact(t *testing.T) {
	config := Config{Table: true, TableKB: 16, Ordering: true, Star1: true, Probing: true}
	alone, together := newSearch(t, config), newSearch(t, config)
	for range 2 {
		together.AddThread(gamestate.New(eval.New(bundledWeights(t)), nil))
	}
	// Yielding lets the helpers in even on one core.
	limits, helped := Limits{Depth: 5, Interruptible: true, Enough: func(int) bool { runtime.Gosched(); return false }}, 0
	for seed := range uint64(12) {
		position := deal.Covered(seed, deal.Sparse(seed), int(seed%3))
		alone.beginAt(position)
		together.beginAt(position)
		got := together.Choose(limits)
		want := alone.Choose(Limits{Depth: got.Depth})
		if helped += together.helpers[0].nodes; got.Score != want.Score || together.Nodes() <= together.helpers[0].nodes {
			t.Errorf("seed %d: %+v in %d nodes, want %+v", seed, got, together.Nodes(), want)
		}
	}
	if helped == 0 {
		t.Error("the helper searched nothing")
	}
}
