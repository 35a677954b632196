package mcts

import "math"

// Pruning is progressive pruning (Bouzy and Helmstetter, 2003): a child is
// dropped once its mean + R*sigma lies under a sibling's mean - R*sigma. Sigma
// is the standard error of the mean, not the deviation of single playouts, for
// which a [Judge]'s uncertainty stands.
// The child with the best lower bound cannot be dropped, so one always remains.
//
// A dropped child returns once the test no longer holds. In a tree the means
// drift as refutations are found, and with drops for good a long search would
// narrow to a single line that it could never leave.
type Pruning struct {
	On bool
	R  float64
	// MinVisits and MaxSigma say when a child is known well enough to compare.
	MinVisits int
	MaxSigma  float64
}

// pruneInterval is the number of descents through a node between two
// comparisons of its children, whose bounds move little in so few.
const pruneInterval = 16

func (w *worker[M]) prune(parent *node[M]) {
	p := &w.config.Pruning
	// A burst may step past a multiple of the interval.
	if descents := int64(parent.visits) / int64(w.config.Batch); !p.On || float64(descents%pruneInterval) > w.config.Burst*float64(descents) {
		return
	}
	children := w.tree.searched(parent)
	bestLow, highs := math.Inf(-1), w.weights[:0]
	for i := range children {
		low, high := w.bounds(parent, &children[i])
		if highs = append(highs, high); low > bestLow {
			bestLow = low
		}
	}
	for i, high := range highs {
		if children[i].role = ordinary; high < bestLow {
			children[i].role = pruned
		}
	}
	w.weights = highs
}

// bounds are infinite for a child that is proven, or whose mean is too unsure to compare.
func (w *worker[M]) bounds(parent, child *node[M]) (low, high float64) {
	p := &w.config.Pruning
	if child.proven || child.visits < float64(p.MinVisits) {
		return math.Inf(-1), math.Inf(1)
	}
	variance := parent.uncertainty.value() * parent.uncertainty.value()
	if variance == 0 {
		variance = child.variance()
	}
	sigma := math.Sqrt(variance / child.visits)
	if sigma > p.MaxSigma {
		return math.Inf(-1), math.Inf(1)
	}
	value, margin := child.mean(), float64(math.Abs(p.R)*sigma)
	return value - margin, value + margin
}
