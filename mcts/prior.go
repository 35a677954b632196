package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// Prior favours the promising moves until playouts take over.
//
// With a [Policy], a move's prior is in proportion to exp(Weight * logit), and
// scales [UCT]'s bonus. When it is off, the priors are equal.
//
// Without one it is progressive bias (Chaslot et al., 2008): a child with n visits
// gets a bonus of Weight * Batch / (k*n), if it was the k-th to be admitted. Children
// are admitted by promise, and ranks, unlike values, mean the same in every position.
type Prior struct {
	On     bool
	Weight float64
}

func (s *Search[M]) bias(child *node[M], rank int) float64 {
	if !s.config.Prior.On {
		return 0
	}
	return float64(s.config.Prior.Weight*float64(s.config.Batch)) / float64(float64(rank+1)*child.visits)
}

// rateChildren gives a new node's children their priors.
func (s *Search[M]) rateChildren(parent *node[M]) {
	s.weights = append(s.weights[:0], make([]float64, len(s.moves))...)
	if s.config.Prior.On {
		s.policy.Rate(s.moves, s.weights)
	}
	s.addHistory(s.moves, s.weights)
	best := math.Inf(-1)
	for _, logit := range s.weights {
		if logit > best {
			best = logit
		}
	}
	children, total := s.tree.children(parent), float32(0)
	for i, logit := range s.weights {
		children[i].prior = repeatable.RoughExp(float32(math.Abs(s.config.Prior.Weight) * (logit - best)))
		total += children[i].prior
	}
	for i := range children {
		children[i].prior /= total
	}
}
