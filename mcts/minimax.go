package mcts

// Minimax is implicit minimax backups (Lanctot et al., 2014). Beside the mean of
// its playouts each node keeps a minimax: the [Evaluator]'s or [Judge]'s value at a leaf, and
// that of the best child above. The search goes by a blend of the two, so a
// single refutation counts at once, where a mean would need many playouts.
// It does nothing for a game that is neither.
type Minimax struct {
	On bool
	// Weight is the minimax value's share of the blend, from 0 to 1.
	Weight float64
	// LeafWeight is the share of a leaf's evaluation in the values of its playouts.
	LeafWeight float64
}

// evaluateChildren gives a new node's children their first minimax values.
func (s *Search[M]) evaluateChildren(parent *node[M]) {
	if s.evaluator == nil {
		return
	}
	s.weights = append(s.weights[:0], make([]float64, len(s.moves))...)
	s.evaluator.Evaluate(s.moves, s.weights)
	for i, value := range s.weights {
		s.tree.children(parent)[i].minimax = float32(value)
	}
}

// minimaxWeight is the share of minimax values in the values that the search goes by.
func (s *Search[M]) minimaxWeight() float64 {
	if !s.config.Minimax.On || s.evaluator == nil && s.judge == nil {
		return 0
	}
	return s.config.Minimax.Weight
}

// withMinimax blends an estimate from playouts with what else is known of a node.
func (s *Search[M]) withMinimax(n *node[M], sampled float64) float64 {
	if n.proven {
		return float64(n.minimax)
	}
	return sampled + float64(s.minimaxWeight()*(float64(n.minimax)-sampled))
}

// backUpMinimax gives a node the minimax value of its best child.
func (s *Search[M]) backUpMinimax(n *node[M]) {
	if s.minimaxWeight() == 0 || n.count == 0 || n.proven {
		return
	}
	if s.isChance(n) {
		if s.evaluator != nil || n.admitted == n.count {
			n.minimax, _ = s.expectimax(n)
		}
		return
	}
	children, best := s.tree.children(n), 0
	if s.evaluator == nil {
		children = s.tree.admitted(n) // the others have no value yet
	}
	for i := range children {
		if children[i].minimax > children[best].minimax {
			best = i
		}
	}
	n.minimax, n.bestWaits = -children[best].minimax, best >= int(n.admitted)
}
