package mcts

import "math"

// A search that returns to the root after every leaf spends much of its time walking
// the same path again. With [Config.Burst] it stays below a move for several leaves,
// too small a share of the move's visits to bend the search, and backs them up together.
// A leaf whose value is known takes the whole burst in one step.

// longestBurst, in batches, bounds how stale the nodes near the root can be.
const longestBurst = 1000

// thread takes the steps of search.go in bursts. For that every position has a node
// apart from the moves that lead to it, as with [Transpositions].
type thread[M Move] struct {
	*Search[M]
	team *team
	// enough is nil in a helper.
	enough func(playouts int) bool
	// counted is how many of its playouts the team knows of.
	counted int
	// unstored stands for a position that the full arena has no room for.
	unstored node[M]
	// leaf is the copy that is being simulated.
	leaf node[M]
}

func (t *thread[M]) work() {
	root := t.path[0]
	root.lock.acquire()
	defer root.lock.release()
	for stop := root.position.proven; !stop; stop = root.position.proven || t.team.stopped.Load() {
		t.visitChild(longestBurst * float64(t.config.Batch))
		t.team.playouts.Add(int64(t.playouts - t.counted))
		t.counted = t.playouts
	}
}

// visit spends at most a quota of visits at the end of the path, whose last move had
// some visits when it was chosen. It releases the position's lock, and returns how many it spent.
func (t *thread[M]) visit(quota, visitsOfMove float64) (spent float64) {
	here := t.last()
	n, lock := here.position, here.lock
	if here.lags = n.visits > visitsOfMove; here.lags {
		return t.visitLeaf(min(quota, n.visits-visitsOfMove))
	}
	if n.visits == 0 || !t.goesOn(n) {
		return t.visitLeaf(quota)
	}
	for stop := false; !stop; stop = spent >= quota || n.proven || t.team.stopped.Load() {
		spent += t.visitChild(quota - spent)
	}
	lock.release()
	return spent
}

// visitLeaf releases the leaf's lock. It simulates on a copy of the node, so that no thread waits for playouts.
func (t *thread[M]) visitLeaf(quota float64) (spent float64) {
	leaf := t.last()
	n := leaf.position
	if n != &t.repeated {
		t.leaf, leaf.position = *n, &t.leaf
	}
	known := n.proven || leaf.lags || n == &t.repeated
	leaf.lock.release()
	total, playouts := t.simulate()
	if t.config.RAVE.On {
		t.updateAMAF(total, playouts)
	}
	if known {
		total = total.scaledTo(quota)
	}
	leaf.lock.acquire()
	if n.count == 0 && !n.proven {
		n.minimax, n.proven = leaf.position.minimax, leaf.position.proven
	}
	if leaf.position = n; !leaf.lags {
		n.add(total.negated())
	}
	leaf.lock.release()
	if t.enough != nil && !t.team.stopped.Load() && t.enough(int(t.team.playouts.Load())+t.playouts-t.counted) {
		t.team.stopped.Store(true)
	}
	return total.visits
}

// visitChild spends one burst below the end of the path, whose lock it lets go meanwhile.
func (t *thread[M]) visitChild(quota float64) (spent float64) {
	parent := *t.last()
	child := t.enterApart(t.choose(parent.position))
	visits, batch := child.edge.visits, float64(t.config.Batch)
	virtual := child.edge.expected(min(quota, batch*math.Floor(1+float64(t.config.Burst*visits)/batch)))
	child.edge.add(virtual)

	// Hand over hand: visits that another thread made in between would look like a transposition's.
	child.lock.acquire()
	parent.lock.release()
	spent = t.visit(virtual.visits, visits)
	parent.lock.acquire()

	child.lock.acquire()
	if others := child.edge.visits - visits - virtual.visits; others > 0 && child.position == &t.unstored {
		// The copy has missed what other threads found meanwhile, and would overwrite it.
		t.unstored.add(child.edge.scaledTo(others))
	}
	change := child.follow(spent - virtual.visits)
	if change.add(virtual); !child.edge.isOutcome {
		change = change.negated()
	}
	parent.position.add(change)
	t.retreat(len(t.path) - 1)
	child.lock.release()
	return spent
}

// enterApart is [Search.enter] without a look at the position, whose lock is not held yet.
func (t *thread[M]) enterApart(edge *node[M]) step[M] {
	t.game.Play(edge.move)
	next := step[M]{edge: edge, position: t.positionAfter(edge)}
	switch next.position {
	case &t.repeated:
	case edge:
		t.unstored, next.position = *edge, &t.unstored
	default:
		next.lock = t.tree.lockOf(edge.first)
	}
	t.path = append(t.path, next)
	return next
}
