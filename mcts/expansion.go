package mcts

import "math"

// Expansion is the node expansion policy. A leaf gets children only after
// Visits playouts, and a node with n visits has admitted at most
// First + Growth*sqrt(n) of them. [Temperature] decides which come first.
// More are admitted while the best by [Minimax] is still waiting.
// With a [Policy], the next one also waits until [UCT] would choose it.
// When it is off, a leaf is expanded on its second visit and admits them all.
type Expansion struct {
	On     bool
	Visits int
	First  int
	Growth float64
	// Reduction is how far below its parent a waiting child is expected to be, in the unit of [UCT.C].
	Reduction float64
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
	if s.tree.grow(leaf, s.moves); leaf.count == 0 {
		return
	}
	s.markOutcomes(leaf)
	s.evaluateChildren(leaf)
	if s.judge != nil && !s.isChance(leaf) {
		leaf.doubt = uint16(min(1+float64(s.judge.Doubt()/doubtUnit), math.MaxUint16))
	}
	if s.policy != nil && !s.isChance(leaf) {
		s.rateChildren(leaf)
		s.drawNext(leaf)
	}
}

// mustAdmit reports whether the node at the end of the path admits a child, however good the others are.
func (s *Search[M]) mustAdmit(n *node[M]) bool {
	if n.admitted == n.count {
		return false
	}
	return !s.config.Expansion.On || n.admitted == 0 || n.bestWaits || s.isShallow() || s.policy == nil && s.hasRoom(n)
}

func (s *Search[M]) hasRoom(n *node[M]) bool {
	e := &s.config.Expansion
	return int(n.admitted) < min(int(n.count), e.First+int(e.Growth*math.Sqrt(n.visits)))
}

// waitsWithMore reports whether the next waiting child is more urgent than the admitted ones are.
func (s *Search[M]) waitsWithMore(n *node[M], unit, urgency float64) bool {
	if s.policy == nil || !s.hasRoom(n) {
		return false
	}
	next := &s.tree.children(n)[n.admitted]
	expected := s.seenByRAVE(n, next) - n.sum/max(1, n.visits) - float64(unit*s.config.Expansion.Reduction)
	return expected+float64(unit*priorBonus(next.prior, 0, s.config.UCT.priorScale(n.visits))) > urgency
}

// admit lets in the waiting child that the temperature draws, and returns it.
// With a policy it is drawn beforehand, so that its urgency is known.
func (s *Search[M]) admit(parent *node[M]) *node[M] {
	if s.policy == nil {
		s.drawNext(parent)
	}
	child := s.tree.admit(parent, int(parent.admitted))
	if s.policy != nil && parent.admitted < parent.count {
		s.drawNext(parent)
	}
	return child
}

// drawNext puts the child that the temperature draws first among those that wait.
func (s *Search[M]) drawNext(parent *node[M]) {
	waiting := s.tree.children(parent)[parent.admitted:]
	drawn := s.drawByTemperature(parent, waiting)
	waiting[0], waiting[drawn] = waiting[drawn], waiting[0]
}
