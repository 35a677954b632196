package mcts

import "math"

// A search that returns to the root after every leaf spends much of its time walking
// the same path again. With [Config.Burst] it stays below a move for several iterations,
// too small a share of the move's visits to bend the search, and backs them up together.
// A leaf whose value is known takes the whole burst in one iteration.

// longestBurst, in batches, bounds how stale the nodes near the root can be.
const longestBurst = 1000

// burstFor returns the visits that a move gets at once from the end of the path. They are at least one batch.
func (w *worker[M]) burstFor(edge *node[M]) float64 {
	parent, batch := w.last(), float64(w.config.Batch)
	share := float64(w.config.Burst * edge.visits)
	if share < batch || w.config.Halving { // which counts out every visit
		return batch
	}
	return min(parent.quota-parent.found.visits, batch*min(math.Floor(1+share/batch), longestBurst))
}

func (s *step[M]) isBurstOver() bool { return s.found.visits >= s.quota || s.position.proven }
