package mcts

import (
	"errors"
	"math"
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
	if len(helpers) == 0 {
		return s.Run(game, enough)
	}
	if !s.tree.isShared() {
		return Result[M]{}, errors.New("mcts: helpers need Config.Shared")
	}
	if err := s.begin(game); err != nil {
		return Result[M]{}, err
	}
	if s.enumerate(enough) || s.root().proven {
		return s.result(), nil
	}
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
	(&thread[M]{Search: s, team: &team, enough: enough}).work()
	running.Wait()
	s.playouts = int(team.playouts.Load())
	return s.result(), nil
}

// team is what the threads of a run share beside the tree.
type team struct {
	playouts atomic.Int64
	stopped  atomic.Bool
}

// thread takes the steps of search.go in a shared tree. There every position has a node
// apart from the moves that lead to it, as with [Transpositions], and a lock that guards
// that node and its children. A parent is locked before its child, so none waits in a circle.
type thread[M Move] struct {
	*Search[M]
	team *team
	// enough is nil in a helper.
	enough func(playouts int) bool
	// unstored stands for a position that the full arena has no room for.
	unstored node[M]
	// ownLock is for such a position, and for a repetition.
	ownLock sync.Mutex
	// leaf is the copy that is being simulated.
	leaf node[M]
}

// Threads that returned to the root after every leaf would spend their time passing the
// nodes near it between their caches. So a thread stays below a move for a burst of
// leaves, which is too small a share of the move's visits to bend the search.
const (
	burstShare = 1.0 / 16
	// longestBurst has no factor in common with pruneInterval, or the visits could step past every comparison.
	longestBurst = 25
)

func (t *thread[M]) work() {
	root := t.path[0]
	root.lock.Lock()
	defer root.lock.Unlock()
	for stop := root.position.proven; !stop; stop = root.position.proven || t.team.stopped.Load() {
		t.team.playouts.Add(int64(t.visitChild(longestBurst * float64(t.config.Batch))))
	}
}

// visit spends at most a quota of playouts at the end of the path, whose last
// move had some visits when it was chosen. It returns how many it spent.
func (t *thread[M]) visit(quota, visitsOfMove float64) (spent float64) {
	here := t.last()
	n, lock := here.position, here.lock
	lock.Lock()
	if here.lags = n.visits > visitsOfMove; n.visits == 0 || here.lags || !t.goesOn(n) {
		return t.visitLeaf()
	}
	defer lock.Unlock()
	for stop := false; !stop; stop = spent >= quota || n.proven || t.team.stopped.Load() {
		spent += t.visitChild(quota - spent)
	}
	return spent
}

// visitLeaf releases the leaf's lock. It simulates on a copy of the node, so that no thread waits for playouts.
func (t *thread[M]) visitLeaf() (spent float64) {
	leaf := t.last()
	n := leaf.position
	if n != &t.repeated {
		t.leaf, leaf.position = *n, &t.leaf
	}
	leaf.lock.Unlock()
	total, playouts := t.simulate()
	leaf.lock.Lock()
	if n.count == 0 && !n.proven {
		n.minimax, n.proven = leaf.position.minimax, leaf.position.proven
	}
	if leaf.position = n; !leaf.lags {
		n.add(total.negated())
	}
	leaf.lock.Unlock()
	if t.config.RAVE.On {
		t.updateAMAF(total, playouts)
	}
	if t.enough != nil && !t.team.stopped.Load() && t.enough(int(t.team.playouts.Load())+t.config.Batch) {
		t.team.stopped.Store(true)
	}
	return total.visits
}

// visitChild spends one burst below the end of the path, whose lock it lets go meanwhile.
func (t *thread[M]) visitChild(quota float64) (spent float64) {
	parent := *t.last()
	child := t.enterShared(t.choose(parent.position))
	visits, batch := child.edge.visits, float64(t.config.Batch)
	virtual := child.edge.expected(min(quota, batch*math.Floor(1+float64(burstShare*visits)/batch)))
	child.edge.add(virtual)

	parent.lock.Unlock()
	spent = t.visit(virtual.visits, visits)
	parent.lock.Lock()

	child.lock.Lock()
	defer child.lock.Unlock()
	change := child.follow(spent - virtual.visits)
	if change.add(virtual); !child.edge.isOutcome {
		change = change.negated()
	}
	parent.position.add(change)
	t.retreat(len(t.path) - 1)
	return spent
}

// expected returns visits that a move counts before they are made, so that other threads
// look elsewhere. They have its mean, or while it has none are a virtual loss (Chaslot et al., 2008).
func (t *tally) expected(visits float64) tally {
	if t.visits == 0 {
		return tally{visits, -visits, visits}
	}
	return t.scaledTo(visits)
}

// enterShared is [Search.enter] without a look at the position, whose lock is not held yet.
func (t *thread[M]) enterShared(edge *node[M]) step[M] {
	t.game.Play(edge.move)
	next := step[M]{edge: edge, position: t.positionAfter(edge), lock: &t.ownLock}
	switch next.position {
	case &t.repeated:
	case edge:
		t.unstored, next.position = *edge, &t.unstored
	default:
		next.lock = &t.tree.locks[edge.first]
	}
	t.path = append(t.path, next)
	return next
}
