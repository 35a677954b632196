package mcts

import "math"

// DepthI is depth-i search: every position up to Depth plies from the root is
// put in the tree and given its playouts before sampling decides anything, and
// [Expansion] holds nothing back there. It goes a level at a time, so that a
// budget that runs out has covered the shallower levels.
type DepthI struct {
	On    bool
	Depth int
}

// pliesToEnumerate returns how many plies below the end of the path lie within depth i.
func (w *worker[M]) pliesToEnumerate() int {
	if !w.config.DepthI.On {
		return 0
	}
	return w.config.DepthI.Depth + 1 - len(w.path)
}

// isEnumerating reports whether a node that searches all its children still lacks a position further down.
func (w *worker[M]) isEnumerating(n *node[M]) bool {
	plies := w.pliesToEnumerate() - 1
	return plies > 0 && int(w.tree.leastEnumerated(n).enumerated) < plies
}

func (t *tree[M]) leastEnumerated(n *node[M]) *node[M] {
	children, least := t.children(n), 0
	for i := range children {
		if children[i].enumerated < children[least].enumerated {
			least = i
		}
	}
	return &children[least]
}

// noteEnumerated keeps count for the path's last move.
func (w *worker[M]) noteEnumerated(s *step[M]) {
	if w.pliesToEnumerate() <= 0 {
		return
	}
	switch n := s.position; {
	case n.proven || s.over || n.count == 0 && s.edge.visits > s.found.visits && !s.transposed: // or the tree is full
		s.edge.enumerated = math.MaxUint8
	case n.count > 0 && n.width == n.count:
		s.edge.enumerated = 1 + min(w.tree.leastEnumerated(n).enumerated, math.MaxUint8-1)
	}
}
