package mcts

// Transpositions makes the tree a graph, for a game that is [Transposing]
// (Czech et al., 2021). A position then has one node, however it is reached, and
// a move's node only links to it. The move counts its own visits, and takes its
// mean from the position. While the position has more visits than the move, the
// search need not go below it.
//
// A repetition belongs to a path and not to a position. It is looked for at every
// visit, is kept by the move alone, and proves nothing.
type Transpositions struct{ On bool }

// step is a move of the path, and the position that it leads to. In a tree they are one node.
type step[M Move] struct{ edge, position *node[M] }

// lags reports whether other paths have learned more of the position than this move has.
func (s step[M]) lags() bool { return s.position.visits > s.edge.visits }

// add counts some playouts, and returns what that changes in the move's tally.
func (s step[M]) add(total tally) tally {
	if s.edge == s.position {
		s.edge.add(total)
		return total
	}
	if !s.lags() {
		s.position.add(total)
	}
	before, visits := s.edge.tally, s.edge.visits+total.visits
	share := visits / s.position.visits
	s.edge.tally = tally{visits, float64(share * s.position.sum), float64(share * s.position.squares)}
	if s.position.proven {
		s.edge.sum = float64(visits * float64(s.position.minimax))
	}
	return tally{total.visits, s.edge.sum - before.sum, s.edge.squares - before.squares}
}

// positionAfter returns the node of the position that a move has just led to.
func (s *Search[M]) positionAfter(edge *node[M]) *node[M] {
	switch {
	case s.transposing == nil || s.chancy != nil && s.chancy.AwaitsChance():
		return edge
	case s.transposing.Repeats():
		s.repeated = node[M]{}
		return &s.repeated
	case edge.first == 0 && s.config.Transpositions.On:
		s.tree.link(edge, s.transposing.Key())
	}
	return s.tree.positionOf(edge)
}
