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
type step[M Move] struct {
	edge, position *node[M]
	lock           lock // the position's
	// lags is set while other paths have learned more of the position than this move has.
	lags bool
}

// add counts some playouts, and returns what that changes in the move's tally.
func (s *step[M]) add(total tally) tally {
	if s.edge == s.position {
		s.edge.add(total)
		return total
	}
	if !s.lags {
		s.position.add(total)
	}
	s.lags = s.position.visits > s.edge.visits+total.visits
	return s.follow(total.visits)
}

// follow gives the move more visits and its position's mean, and returns the change.
func (s *step[M]) follow(visits float64) tally {
	before := s.edge.tally
	s.edge.tally = s.position.scaledTo(before.visits + visits)
	if s.position.proven {
		s.edge.sum = float64(s.edge.visits * float64(s.position.minimax))
	}
	return tally{visits, s.edge.sum - before.sum, s.edge.squares - before.squares}
}

// positionAfter returns the node of the position that a move has just led to.
func (s *Search[M]) positionAfter(edge *node[M]) *node[M] {
	keyed := s.transposing != nil && (s.chancy == nil || !s.chancy.AwaitsChance())
	switch {
	case keyed && s.transposing.Repeats():
		s.repeated = node[M]{}
		return &s.repeated
	case edge.first != 0:
	case keyed && s.config.Transpositions.On:
		s.tree.link(edge, s.transposing.Key())
	case s.config.Burst > 0:
		s.tree.separate(edge)
	}
	return s.tree.positionOf(edge)
}

// link joins a move to the node of its position, unless that is new and the arena is full.
func (t *tree[M]) link(edge *node[M], key uint64) {
	part, slot := t.positions.partOf(key)
	part.Lock()
	defer part.Unlock()
	if edge.first = part.find(slot).node; edge.first == 0 && t.separate(edge) {
		slot.node = edge.first
		part.add(slot)
	}
}
