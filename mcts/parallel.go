package mcts

import (
	"errors"
	"sync"
	"sync/atomic"
)

// Helper is what a further thread of [Search.RunParallel] has to itself.
type Helper[M Move] struct {
	// Game is at the same position as the search's.
	Game   Game[M]
	Random Random
}

// RunParallel is [Search.Run] with a further goroutine for each helper, all in one tree.
// Only the calling goroutine asks enough, and tells it the playouts of all, less
// the few that are under way. With no helpers it is Run. With any it needs
// [Config.Shared], and the result depends on timing.
func (s *Search[M]) RunParallel(game Game[M], helpers []Helper[M], enough func(playouts int) bool) (Result[M], error) {
	if len(helpers) > 0 && !s.config.Shared {
		return Result[M]{}, errors.New("mcts: helpers need Config.Shared")
	}
	if err := s.begin(game); err != nil {
		return Result[M]{}, err
	}
	switch {
	case s.enumerate(enough) || s.root().proven:
	case s.config.Burst > 0:
		s.burstTogether(helpers, enough)
	default:
		s.iterate(enough)
	}
	return s.result(), nil
}

func (s *Search[M]) burstTogether(helpers []Helper[M], enough func(playouts int) bool) {
	var (
		team    team
		running sync.WaitGroup
	)
	team.playouts.Store(int64(s.playouts))
	for _, helper := range helpers {
		running.Add(1)
		go func() {
			defer running.Done()
			own := &Search[M]{config: s.config, random: helper.Random, tree: s.tree}
			own.follow(helper.Game)
			(&thread[M]{Search: own, team: &team}).work()
		}()
	}
	(&thread[M]{Search: s, team: &team, enough: enough, counted: s.playouts}).work()
	running.Wait()
	s.playouts = int(team.playouts.Load())
}

// team is what the threads of a run share beside the tree.
type team struct {
	playouts atomic.Int64
	stopped  atomic.Bool
}

// Threads that returned to the root after every leaf would spend their time passing
// the nodes near it between their caches, so they always search in bursts.
const leastSharedBurst = 1.0 / 16

// lock guards a position's node and its children. A parent is locked before its
// child, so no thread waits in a circle. The zero lock, for a tree that is not shared, does nothing.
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

// expected returns visits that a move counts before they are made, so that other threads
// look elsewhere. They have its mean, or while it has none are a virtual loss (Chaslot et al., 2008).
func (t *tally) expected(visits float64) tally {
	if t.visits == 0 {
		return tally{visits, -visits, visits}
	}
	return t.scaledTo(visits)
}
