package mcts

import (
	"math"
	"sync"
	"sync/atomic"
	"unsafe"
)

// tally sums the values of playouts.
type tally struct{ visits, sum, squares float64 }

func (t *tally) add(other tally) {
	t.visits += other.visits
	t.sum += other.sum
	t.squares += other.squares
}

func (t tally) negated() tally { return tally{t.visits, -t.sum, t.squares} }

func (t *tally) scaledTo(visits float64) tally {
	share := visits / t.visits
	return tally{visits, float64(share * t.sum), float64(share * t.squares)}
}

func (t *tally) mean() float64 { return t.sum / t.visits }

func (t *tally) variance() float64 {
	mean := t.mean()
	return max(0, t.squares/t.visits-float64(mean*mean))
}

// node is a move and the position that it leads to, or with [Transpositions] one of
// the two. Its values are those of the player who made the move.
type node[M Move] struct {
	tally
	amaf amafTally
	// The children lie side by side from first: the admitted ones, each of
	// which has been visited, and then those that wait. With no children,
	// first is zero, or else links to the position's own node.
	first           uint32
	count, admitted uint16
	move            M
	pruned, proven  bool
	// bestWaits is set while the child with the best minimax value is not admitted.
	bestWaits bool
	// isOutcome is set if chance, and no player, picks this child.
	isOutcome bool
	// doubt is the [Judge]'s, in doubtUnits. It is short so that a node fills one cache line.
	doubt uint16
	// minimax is the evaluation backed up from below, or the exact one if the node is proven.
	minimax float32
	// prior is the move's chance by the [Policy].
	prior float32
}

const cacheLine = 64

// tree is an arena of nodes that never grows past its first allocation.
type tree[M Move] struct {
	nodes []node[M]
	root  uint32
	// locks has one for each node if threads share the tree.
	locks []sync.Mutex
	// keepable is about how many nodes may stay when the root moves on.
	keepable int

	_ [cacheLine]byte // threads only read what is above, and all write what is below
	// size counts the nodes in use.
	size      atomic.Uint32
	positions positionIndex
}

func newTree[M Move](memory int64, graph, shared bool) *tree[M] {
	if graph {
		memory -= memory / 4 // for the index, while it grows
	}
	if shared {
		memory -= memory / 9 // for the locks
	}
	capacity := min(memory/int64(unsafe.Sizeof(node[M]{})), math.MaxInt32)
	t := &tree[M]{nodes: make([]node[M], max(1, capacity)), keepable: math.MaxInt}
	if graph {
		// A tree sheds all that a move leaves behind. In a graph most stays in reach by other ways, and would fill the arena.
		t.keepable = len(t.nodes) / 2
	}
	if shared {
		t.locks = make([]sync.Mutex, len(t.nodes))
	}
	t.clear()
	return t
}

func (t *tree[M]) clear() {
	t.nodes[0], t.root = node[M]{}, 0
	t.size.Store(1)
	for i := range t.positions {
		t.positions[i].clear()
	}
}

func (t *tree[M]) len() int { return int(t.size.Load()) }

func (t *tree[M]) isShared() bool { return t.locks != nil }

func (t *tree[M]) lockOf(index uint32) lock {
	if !t.isShared() {
		return lock{}
	}
	return lock{&t.locks[index]}
}

func (t *tree[M]) rootStep() step[M] {
	return step[M]{edge: &t.nodes[0], position: &t.nodes[0], lock: t.lockOf(0)}
}

// allocate returns the first of some nodes that lie side by side, or zero if the arena is full.
func (t *tree[M]) allocate(count int) uint32 {
	for first := t.size.Load(); int(first)+count <= len(t.nodes); first = t.size.Load() {
		if t.size.CompareAndSwap(first, first+uint32(count)) {
			return first
		}
	}
	return 0
}

func (n *node[M]) isLink() bool { return n.count == 0 && n.first != 0 }

func (t *tree[M]) positionOf(edge *node[M]) *node[M] {
	if edge.isLink() {
		return &t.nodes[edge.first]
	}
	return edge
}

// separate gives a move's position a node of its own, and reports whether there was room.
func (t *tree[M]) separate(edge *node[M]) bool {
	if edge.first = t.allocate(1); edge.first != 0 {
		t.nodes[edge.first] = node[M]{minimax: edge.minimax}
	}
	return edge.first != 0
}

func (t *tree[M]) children(n *node[M]) []node[M] {
	return t.nodes[n.first : n.first+uint32(n.count)]
}

func (t *tree[M]) admitted(n *node[M]) []node[M] { return t.children(n)[:n.admitted] }

// admit moves a waiting child among the admitted ones, and returns it.
func (t *tree[M]) admit(parent *node[M], index int) *node[M] {
	children, place := t.children(parent), parent.admitted
	children[place], children[index] = children[index], children[place]
	parent.admitted++
	return &children[place]
}

// reserve lets the arena hold a bare root's children, whatever its bound.
func (t *tree[M]) reserve(children int) {
	if missing := 1 + children - len(t.nodes); missing > 0 {
		if t.nodes = append(t.nodes, make([]node[M], missing)...); t.isShared() {
			t.locks = make([]sync.Mutex, len(t.nodes))
		}
	}
}

// grow gives a leaf its children, unless the arena is full.
func (t *tree[M]) grow(leaf *node[M], moves []M) {
	first := t.allocate(len(moves))
	if first == 0 {
		return
	}
	leaf.first, leaf.count = first, uint16(len(moves))
	children := t.children(leaf)
	for i, move := range moves {
		children[i] = node[M]{move: move}
	}
}

// advance makes a move's child the root, or starts afresh if there is none.
func (t *tree[M]) advance(move M) {
	root := &t.nodes[t.root]
	for i, child := range t.admitted(root) {
		if child.move == move {
			if t.root = root.first + uint32(i); child.isLink() {
				t.root = child.first
			}
			return
		}
	}
	t.clear()
}
