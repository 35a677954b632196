package mcts

// DepthI is depth-i search: every position up to Depth plies from the root is
// put in the tree and given its playouts before sampling decides anything, and
// [Expansion] holds nothing back there.
type DepthI struct {
	On    bool
	Depth int
}

// isShallow reports whether the children of the path's last node lie within depth i.
func (s *Search[M]) isShallow() bool {
	return s.config.DepthI.On && len(s.path) <= s.config.DepthI.Depth
}

// enumerate builds the full tree a level at a time, so that a budget that runs
// out has covered the shallower levels. It reports whether that happened.
func (s *Search[M]) enumerate(enough func(playouts int) bool) (spent bool) {
	for depth := 1; s.config.DepthI.On && depth <= s.config.DepthI.Depth && !spent; depth++ {
		spent = s.enumerateBelow(s.root(), depth, enough)
	}
	return spent
}

// enumerateBelow visits the unvisited positions that lie plies below n.
func (s *Search[M]) enumerateBelow(n *node[M], plies int, enough func(playouts int) bool) (spent bool) {
	if n.proven || n.count == 0 && !s.expand(n) {
		return false
	}
	here := len(s.path)
	for i := 0; plies > 1 && i < int(n.admitted) && !spent; i++ {
		s.enter(&s.tree.children(n)[i])
		spent = s.enumerateBelow(s.last().position, plies-1, enough)
		s.retreat(here)
	}
	for n.admitted < n.count && !n.proven && !spent {
		s.enter(s.admit(n))
		s.update(s.simulate())
		s.retreat(here)
		spent = enough(s.playouts)
	}
	return spent
}
