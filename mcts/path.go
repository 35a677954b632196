package mcts

// step is a move of the path, and the position that it leads to. In a plain tree they are one node.
type step[M Move] struct {
	edge, position *node[M]
	lock           lock // the position's
	// found is what has been added below the move since it was played. A burst ends when its visits reach quota.
	found tally
	quota float64
	// virtual is what the move has been lent meanwhile, for other threads to see.
	virtual tally
	// transposed is set if other paths have learned more of the position than this move has.
	transposed bool
	// isOutcome copies the edge's role, which may be read only under the parent's lock.
	isOutcome bool
	// isFixed is set if further visits would find the same value, and over if that is because the game has ended.
	isFixed, over bool
}

func (w *worker[M]) last() *step[M] { return &w.path[len(w.path)-1] }

// isKnown reports whether the tree already has the position's value.
func (s *step[M]) isKnown() bool { return s.transposed || s.position.proven }

// enter puts a move that has just been played on the path, and takes its position's lock for its parent's.
func (w *worker[M]) enter(edge *node[M]) {
	visits, quota, held := edge.visits, w.burstFor(edge), w.last().lock
	w.path = append(w.path, step[M]{edge: edge, position: w.positionAfter(edge), quota: quota, isOutcome: edge.role == outcome})
	next := w.last()
	if w.config.Shared {
		w.share(next)
		held.release() // only now: visits that another thread made in between would look like a transposition's
	}
	if next.transposed = next.position.visits > visits; next.transposed {
		next.quota = min(quota, next.position.visits-visits)
	}
	next.isFixed = next.isKnown() || next.position == &w.repetition
}

// add counts visits of the position.
func (s *step[M]) add(visits tally) {
	if s.found.add(visits); !s.transposed {
		s.position.add(visits)
	}
}

// settle brings a move up to date with its position, and returns how much its tally has changed since it was played.
func (w *worker[M]) settle(s *step[M]) tally {
	if s.edge == s.position {
		return s.found
	}
	s.edge.proven, s.edge.exact = s.position.proven, s.position.exact
	before := s.edge.minus(s.virtual)
	if s.position == &w.unstored {
		before.add(s.found)
		s.edge.tally = before
		return s.found
	}
	if s.edge.tally = s.position.scaledTo(before.visits + s.found.visits); s.edge.proven {
		s.edge.sum = float64(s.edge.visits * float64(s.edge.exact))
	}
	return s.edge.minus(before)
}
