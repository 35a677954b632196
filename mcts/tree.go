package mcts

import (
	"math"
	"sync"
	"sync/atomic"
	"unsafe"

	"darkchess/internal/base/memory"
)

// node is a move and the position that it leads to, or with [Transpositions] one of
// the two. Its values are those of the player who made the move.
type node[M Move] struct {
	tally
	amaf amafTally
	// The children lie side by side from first: width of them that are being searched,
	// each of which has been visited, and then those that wait. With no children,
	// first is zero, or else links to the position's own node.
	first        uint32
	count, width uint16
	move         M
	uncertainty  uncertainty
	// prior is the move's chance by the [Policy] or a prediction, and exact its value once it is proven.
	prior, exact float32
	proven       bool
	role         role
	// enumerated is how many plies below the move are wholly in the tree, as far as [DepthI] has looked.
	enumerated uint8
	// revisions counts how often a [Predictable] game has been asked again for the children's chances.
	revisions uint8
}

// role is what a child is to its parent.
type role uint8

const (
	ordinary   role = iota
	nextInLine      // it waits, and [Temperature] has drawn it
	pruned
	outcome // chance, and no player, picks it
)

// value is the mean, unless the node is proven. It is zero while there are no visits.
func (n *node[M]) value() float64 {
	if n.proven {
		return float64(n.exact)
	}
	return n.sum / max(1, n.visits)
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

func newTree[M Move](bytes int64, graph, shared bool) *tree[M] {
	if graph {
		bytes -= bytes / 4 // for the index, while it grows
	}
	if shared {
		bytes -= bytes / 9 // for the locks
	}
	capacity := min(bytes/int64(unsafe.Sizeof(node[M]{})), math.MaxInt32)
	t := &tree[M]{nodes: memory.Table[node[M]](int(max(1, capacity))), keepable: math.MaxInt}
	if graph {
		// A tree sheds all that a move leaves behind. In a graph most stays in reach by other ways, and would fill the arena.
		t.keepable = len(t.nodes) / 2
	}
	if shared {
		t.locks = memory.Table[sync.Mutex](len(t.nodes))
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

func (t *tree[M]) lockOf(index uint32) lock {
	if t.locks == nil {
		return lock{}
	}
	return lock{&t.locks[index]}
}

// allocate returns the first of some nodes that lie side by side, or zero if the arena is full. Threads take
// a chunk of it at a time, or they would pass its size and their nodes' locks back and forth between their caches.
func (w *worker[M]) allocate(count int) uint32 {
	for t := w.tree; w.spare < count; {
		first, chunk := t.size.Load(), max(count, min(len(t.locks)/64, 1024))
		if int(first)+chunk > len(t.nodes) {
			return 0
		}
		if t.size.CompareAndSwap(first, first+uint32(chunk)) {
			w.next, w.spare = first, chunk
		}
	}
	w.next, w.spare = w.next+uint32(count), w.spare-count
	return w.next - uint32(count)
}

func (n *node[M]) isLink() bool { return n.count == 0 && n.first != 0 }

func (t *tree[M]) positionOf(edge *node[M]) *node[M] {
	if edge.isLink() {
		return &t.nodes[edge.first]
	}
	return edge
}

// separate gives a move's position a node of its own, and reports whether there was room.
func (w *worker[M]) separate(edge *node[M]) bool {
	if edge.first = w.allocate(1); edge.first != 0 {
		w.tree.nodes[edge.first] = node[M]{}
	}
	return edge.first != 0
}

func (t *tree[M]) children(n *node[M]) []node[M] {
	return t.nodes[n.first : n.first+uint32(n.count)]
}

func (t *tree[M]) searched(n *node[M]) []node[M] { return t.children(n)[:n.width] }

// reserve lets the arena hold a bare root's children, whatever its bound.
func (t *tree[M]) reserve(children int) {
	if missing := 1 + children - len(t.nodes); missing > 0 {
		if t.nodes = append(t.nodes, make([]node[M], missing)...); t.locks != nil {
			t.locks = make([]sync.Mutex, len(t.nodes))
		}
	}
}

// advance makes a move's child the root, or starts afresh if there is none.
func (t *tree[M]) advance(move M) {
	root := &t.nodes[t.root]
	for i, child := range t.searched(root) {
		if child.move == move {
			if t.root = root.first + uint32(i); child.isLink() {
				t.root = child.first
			}
			return
		}
	}
	t.clear()
}
