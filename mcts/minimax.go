package mcts

// Minimax is implicit minimax backups (Lanctot et al., 2014). Beside the mean of
// its playouts each node keeps a guess: the [Evaluator]'s value at a leaf, and
// that of the best child above. The search goes by a blend of the two, so a
// single refutation counts at once, where a mean would need many playouts.
// It does nothing for a game that is no [Evaluator].
type Minimax struct {
	On bool
	// Weight is the guess's share of the blend, from 0 to 1.
	Weight float64
	// LeafWeight is the share of a leaf's guess in the values of its playouts.
	LeafWeight float64
}

// evaluateChildren gives a new node's children their first guesses.
func (s *Search[M]) evaluateChildren(parent *node[M]) {
	if s.evaluator == nil {
		return
	}
	s.weights = append(s.weights[:0], make([]float64, len(s.moves))...)
	s.evaluator.Evaluate(s.moves, s.weights)
	for i, value := range s.weights {
		s.tree.children(parent)[i].guess = float32(value)
	}
}

// guessWeight is the share of guesses in the values that the search goes by.
func (s *Search[M]) guessWeight() float64 {
	if s.evaluator == nil || !s.config.Minimax.On {
		return 0
	}
	return s.config.Minimax.Weight
}

// withGuess blends an estimate from playouts with what else is known of a node.
func (s *Search[M]) withGuess(n *node[M], sampled float64) float64 {
	if n.proven {
		return float64(n.guess)
	}
	return sampled + float64(s.guessWeight()*(float64(n.guess)-sampled))
}

// backUpGuess gives a node the guess of its best child.
func (s *Search[M]) backUpGuess(n *node[M]) {
	if s.guessWeight() == 0 || n.count == 0 || n.proven {
		return
	}
	if s.isChance(n) {
		n.guess, _ = s.expectedGuess(n)
		return
	}
	children, best := s.tree.children(n), 0
	for i := range children {
		if children[i].guess > children[best].guess {
			best = i
		}
	}
	n.guess, n.bestWaits = -children[best].guess, best >= int(n.admitted)
}
