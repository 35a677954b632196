package mcts

import "math"

// Expansion is the node expansion policy. A leaf gets children only after
// Visits playouts, and a node with n visits has admitted at most
// First + Growth*sqrt(n) of them. [Temperature] decides which come first.
// More are admitted while the best by [Minimax] is still waiting.
// When it is off, a leaf is expanded on its second visit and admits them all.
type Expansion struct {
	On     bool
	Visits int
	First  int
	Growth float64
}

// isRipe reports whether the leaf at the end of the path should get children.
func (s *Search[M]) isRipe(leaf *node[M]) bool {
	e := &s.config.Expansion
	return !e.On || leaf.visits >= float64(e.Visits) || s.isShallow()
}

// expand gives the leaf at the end of the path its children, and reports
// whether it could: not if the game is over there or the arena is full.
func (s *Search[M]) expand(leaf *node[M]) bool {
	if _, over := s.game.Outcome(); !over {
		s.moves = s.game.AppendMoves(s.moves[:0])
		s.grow(leaf)
	}
	return leaf.count > 0
}

// grow gives the leaf at the end of the path a child for each of s.moves.
func (s *Search[M]) grow(leaf *node[M]) {
	if s.tree.grow(leaf, s.moves); leaf.count > 0 {
		s.markOutcomes(leaf)
		s.evaluateChildren(leaf)
	}
}

// hasRoom reports whether the node at the end of the path may admit a child.
func (s *Search[M]) hasRoom(n *node[M]) bool {
	if n.admitted == n.count {
		return false
	}
	e := &s.config.Expansion
	if !e.On || n.admitted == 0 || n.bestWaits || s.isShallow() {
		return true
	}
	return int(n.admitted) < e.First+int(e.Growth*math.Sqrt(n.visits))
}

// admit lets in the waiting child that the temperature draws, and returns it.
func (s *Search[M]) admit(parent *node[M]) *node[M] {
	waiting := s.tree.children(parent)[parent.admitted:]
	return s.tree.admit(parent, int(parent.admitted)+s.drawByTemperature(parent, waiting))
}
