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

// positionAfter returns the node of the position that a move has just led to.
func (w *worker[M]) positionAfter(edge *node[M]) *node[M] {
	keyed := w.transposing != nil && !w.awaitsChance()
	switch {
	case keyed && w.transposing.Repeats():
		w.repetition = node[M]{}
		return &w.repetition
	case edge.first != 0:
	case keyed && w.config.Transpositions.On:
		w.link(edge, w.transposing.Key())
	case w.config.Shared:
		w.separate(edge)
	}
	return w.tree.positionOf(edge)
}

// link joins a move to the node of its position, unless that is new and the arena is full.
func (w *worker[M]) link(edge *node[M], key uint64) {
	part, slot := w.tree.positions.partOf(key)
	part.Lock()
	defer part.Unlock()
	if edge.first = part.find(slot).node; edge.first == 0 && w.separate(edge) {
		slot.node = edge.first
		part.add(slot)
	}
}
