package mcts

import "sync"

// Helper is what a further thread of [Search.RunWithin] has to itself.
type Helper[M Move] struct {
	// Game is at the same position as the search's.
	Game   Game[M]
	Random Random
}

// Threads that returned to the root after every leaf would spend their time passing
// the nodes near it between their caches, so they search in bursts of at least this share.
const leastSharedBurst = 1.0 / 16

// lock guards a position's node and its children, so in a shared tree a position is never its move's node.
// A parent is locked before its child, so no thread waits in a circle. The zero lock does nothing.
type lock struct{ mutex *sync.Mutex }

func (l lock) acquire() {
	if l.mutex != nil {
		l.mutex.Lock()
	}
}

func (l lock) release() {
	if l.mutex != nil {
		l.mutex.Unlock()
	}
}

// share locks a new step's position, and lends its move the burst's visits, so that other threads look
// elsewhere. They have its mean, or while it has none are a virtual loss (Chaslot et al., 2008).
func (w *worker[M]) share(s *step[M]) {
	switch s.position {
	case &w.repetition:
	case s.edge:
		w.unstored, s.position = *s.edge, &w.unstored
	default:
		s.lock = w.tree.lockOf(s.edge.first)
	}
	if s.virtual = repeated(-1, s.quota); s.edge.visits > 0 {
		s.virtual = s.edge.scaledTo(s.quota)
	}
	s.edge.add(s.virtual)
	s.lock.acquire()
}
