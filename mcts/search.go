package mcts

// loop is the search. Every thread runs it, under all settings.
func (w *worker[M]) loop() {
	for ; w.goesOn(); w.iterations++ {
		w.selectLeaf()
		w.expand()
		w.update(w.simulate())
	}
	for len(w.path) > 1 { // a burst was under way
		w.backUp()
	}
}

// selectLeaf descends to a position that has no children, or whose value is known.
// It starts at the root, or where a burst has left the path.
func (w *worker[M]) selectLeaf() {
	w.last().lock.acquire()
	for w.descend(); w.last().position.count > 0 && !w.last().isKnown(); {
		w.descend()
	}
}

// expand gives the leaf its children, if that is due, and descends into the first.
func (w *worker[M]) expand() {
	if leaf := w.last(); !leaf.isKnown() && w.isDueToExpand(leaf.position) && w.addChildren(leaf.position) {
		w.descend()
	}
}

// sample is what one iteration finds at its leaf, for the side to move there.
type sample[M Move] struct {
	tally
	playouts []Playout[M]
	// over is set if the game has ended.
	over bool
}

// simulate values the leaf by a batch of playouts, unless the tree, the rules or a [Judge] give its value.
func (w *worker[M]) simulate() (found sample[M]) {
	leaf, batch := w.last(), float64(w.config.Batch)
	known, value, isNew := leaf.isKnown(), -leaf.position.value(), leaf.position.visits == 0
	leaf.lock.release() // so that no thread waits for playouts
	if known {
		return sample[M]{tally: repeated(value, batch)}
	}
	if value, over := w.game.Outcome(); over {
		return sample[M]{tally: repeated(value, batch), over: true}
	}
	if isNew && w.judge != nil {
		low, high := w.window()
		return sample[M]{tally: repeated(min(w.judge.Judge(low, high), high), batch)}
	}
	found.playouts = w.game.Simulate(w.config.Batch, w.config.RAVE.Horizon)
	for i := range found.playouts {
		found.add(repeated(found.playouts[i].Value, 1))
	}
	return found
}

// update adds the sample to the leaf, and backs it up to the root, or to where a burst goes on.
func (w *worker[M]) update(found sample[M]) {
	if w.observer != nil {
		w.observer(found)
	}
	if w.config.RAVE.On {
		w.updateAMAF(found.tally, found.playouts)
	}
	leaf := w.last()
	leaf.lock.acquire()
	if leaf.over = found.over; found.over && w.config.Solver.On && leaf.position != &w.repetition {
		leaf.position.prove(float32(-found.mean()))
	}
	if leaf.isFixed {
		found.tally = found.scaledTo(leaf.quota)
	}
	leaf.add(found.negated())
	leaf.lock.release()
	for w.backUp() {
	}
}

// descend plays the move that the techniques choose at the end of the path.
func (w *worker[M]) descend() {
	var child *node[M]
	switch n := w.last().position; {
	case w.tree.isChance(n):
		child = w.nextOutcome(n)
	case w.pliesToEnumerate() <= 0 && w.followsPrediction():
		child = w.nextPredicted(n)
	case w.mustWiden(n):
		child = w.widen(n)
	case w.isEnumerating(n):
		child = w.tree.leastEnumerated(n)
	case w.isHalving():
		child = w.nextByHalving(n)
	default:
		child = w.mostUrgent(n)
	}
	w.game.Play(child.move)
	w.enter(child)
}

// backUp takes the last move back, and adds what was found below it to the position before it.
// It reports whether that position's burst is over too.
func (w *worker[M]) backUp() (further bool) {
	parent, child := &w.path[len(w.path)-2], w.last()
	parent.lock.acquire()
	child.lock.acquire()
	change := w.settle(child)
	w.noteEnumerated(child)
	child.lock.release()
	w.game.Undo()
	w.path = w.path[:len(w.path)-1]

	if !child.isOutcome { // chance does not pass the turn
		change = change.negated()
	}
	parent.add(change)
	w.updateHistory(parent.position, child.edge)
	if child.edge.proven {
		w.solve(parent.position)
	}
	further = len(w.path) > 1 && parent.isBurstOver()
	parent.lock.release()
	return further
}
