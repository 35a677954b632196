package mcts

import "math"

// Expansion is the node expansion policy. A leaf gets children only after Visits playouts.
// They wait, and come into the search one at a time, which is progressive widening: a node with n
// visits searches at most First + Growth*sqrt(n) of them. [Temperature] decides which is next,
// and it comes in when the [Selection] rule would choose it.
// When it is off, a leaf is expanded on its second visit, and tries every child at once.
type Expansion struct {
	On     bool
	Visits int
	First  int
	Growth float64
	// Reduction is how far below its parent a waiting child is expected to be, in the unit of [UCT.C].
	Reduction float64
}

func (w *worker[M]) isDueToExpand(leaf *node[M]) bool {
	e := &w.config.Expansion
	return leaf.visits > 0 && (!e.On || leaf.visits >= float64(e.Visits) || w.pliesToEnumerate() > 0)
}

// addChildren reports whether the leaf could get any: not if the game is over there, or the tree is full.
func (w *worker[M]) addChildren(leaf *node[M]) bool {
	if _, over := w.game.Outcome(); !over {
		w.moves = w.game.AppendMoves(w.moves[:0])
		w.grow(leaf)
	}
	return leaf.count > 0
}

// grow gives the leaf at the end of the path a child for each of w.moves, unless the arena is full.
func (w *worker[M]) grow(leaf *node[M]) {
	if leaf.first = w.allocate(len(w.moves)); leaf.first == 0 {
		return
	}
	byChance, role := w.awaitsChance(), ordinary
	if leaf.count = uint16(len(w.moves)); byChance {
		role = outcome
	}
	for i, children := 0, w.tree.children(leaf); i < len(children); i++ {
		children[i] = node[M]{move: w.moves[i], role: role}
	}
	if w.judge != nil && !byChance {
		leaf.uncertainty = newUncertainty(w.judge.Doubt())
	}
	if w.trust() > 0 {
		w.predict(leaf)
	} else {
		w.setPriors(w.tree.children(leaf), byChance)
	}
}

// mustWiden reports whether the node at the end of the path takes a waiting child, however good the others are.
func (w *worker[M]) mustWiden(n *node[M]) bool {
	return n.width < n.count && (!w.config.Expansion.On || n.width == 0 || w.pliesToEnumerate() > 0 || w.isHalving())
}

func (w *worker[M]) mayWiden(n *node[M]) bool {
	e := &w.config.Expansion
	return n.width < n.count && int(n.width) < e.First+int(e.Growth*math.Sqrt(n.visits))
}

// firstPlayValue guesses the mean of a child that waits.
func (w *worker[M]) firstPlayValue(parent, child *node[M], unit float64) float64 {
	return seenByRAVE(parent, child) - parent.sum/max(1, parent.visits) - float64(unit*w.config.Expansion.Reduction)
}

// nextWaiting returns the child that is next in line. Once drawn, it keeps that place.
func (w *worker[M]) nextWaiting(parent *node[M]) *node[M] {
	waiting := w.tree.children(parent)[parent.width:]
	if waiting[0].role != nextInLine {
		drawn := w.drawByTemperature(parent, waiting)
		waiting[0], waiting[drawn] = waiting[drawn], waiting[0]
		waiting[0].role = nextInLine
	}
	return &waiting[0]
}

// widen brings that child into the search.
func (w *worker[M]) widen(parent *node[M]) *node[M] {
	child := w.nextWaiting(parent)
	parent.width, child.role = parent.width+1, ordinary
	return child
}

// admit returns one of a node's children, and brings it into the search if it was waiting.
func (n *node[M]) admit(children []node[M], i int) *node[M] {
	if place := int(n.width); i >= place {
		children[place], children[i] = children[i], children[place]
		i, n.width = place, n.width+1
	}
	return &children[i]
}
