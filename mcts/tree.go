package mcts

import (
	"math"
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

// tree is an arena of nodes that never grows past its first allocation.
type tree[M Move] struct {
	nodes []node[M]
	root  uint32
	// positions finds a node by its [Transposing.Key].
	positions map[uint64]uint32
}

func newTree[M Move](memory int64, graph bool) tree[M] {
	if graph {
		memory -= memory / 4 // for the map, while it grows
	}
	capacity := min(memory/int64(unsafe.Sizeof(node[M]{})), math.MaxInt32)
	return tree[M]{nodes: make([]node[M], 1, max(1, capacity)), positions: map[uint64]uint32{}}
}

func (t *tree[M]) clear() {
	t.nodes, t.root = append(t.nodes[:0], node[M]{}), 0
	clear(t.positions)
}

func (n *node[M]) isLink() bool { return n.count == 0 && n.first != 0 }

func (t *tree[M]) positionOf(edge *node[M]) *node[M] {
	if edge.isLink() {
		return &t.nodes[edge.first]
	}
	return edge
}

// link joins a move to the node of its position, unless that is new and the arena is full.
func (t *tree[M]) link(edge *node[M], key uint64) {
	if edge.first = t.positions[key]; edge.first == 0 && len(t.nodes) < cap(t.nodes) {
		edge.first, t.positions[key] = uint32(len(t.nodes)), uint32(len(t.nodes))
		t.nodes = append(t.nodes, node[M]{minimax: edge.minimax})
	}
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
	if cap(t.nodes) <= children {
		t.nodes = append(make([]node[M], 0, 1+children), t.nodes...)
	}
}

// grow gives a leaf its children, unless the arena is full.
func (t *tree[M]) grow(leaf *node[M], moves []M) {
	if len(t.nodes)+len(moves) > cap(t.nodes) {
		return
	}
	leaf.first, leaf.count = uint32(len(t.nodes)), uint16(len(moves))
	for _, move := range moves {
		t.nodes = append(t.nodes, node[M]{move: move})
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
