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

// node is a position. Its values are those of the player whose move led to it.
type node[M Move] struct {
	tally
	amaf amafTally
	// The children lie side by side from first: the admitted ones, each of
	// which has been visited, and then those that wait.
	first           uint32
	count, admitted uint16
	move            M
	pruned, proven  bool
	// bestWaits is set while the child with the best minimax value is not admitted.
	bestWaits bool
	// isOutcome is set if chance, and no player, picks this child.
	isOutcome bool
	// minimax is the evaluation backed up from below, or the exact one if the node is proven.
	minimax float32
	// keeper is zero except during compact.
	keeper uint32
}

// tree is an arena of nodes that never grows past its first allocation.
// Children always lie after their parent.
type tree[M Move] struct {
	nodes []node[M]
	root  uint32
}

func newTree[M Move](memory int64) tree[M] {
	capacity := min(memory/int64(unsafe.Sizeof(node[M]{})), math.MaxInt32)
	return tree[M]{nodes: make([]node[M], 1, max(1, capacity))}
}

func (t *tree[M]) clear() { t.nodes, t.root = append(t.nodes[:0], node[M]{}), 0 }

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
			t.root = root.first + uint32(i)
			return
		}
	}
	t.clear()
}

// compact slides the root's subtree to the front of the arena, in place. Each
// kept node marks its first child with its own new index, and one forward scan
// meets every mark.
func (t *tree[M]) compact() {
	if t.root == 0 {
		return
	}
	kept := uint32(0)
	keep := func(index uint32) {
		t.nodes[kept] = t.nodes[index]
		t.nodes[kept].keeper = 0
		if n := &t.nodes[kept]; n.count > 0 {
			t.nodes[n.first].keeper = kept + 1
		}
		kept++
	}
	keep(t.root)
	for i := t.root + 1; int(i) < len(t.nodes); i++ {
		if keeper := t.nodes[i].keeper; keeper != 0 {
			parent := &t.nodes[keeper-1]
			parent.first = kept
			for offset := range uint32(parent.count) {
				keep(i + offset)
			}
		}
	}
	t.nodes, t.root = t.nodes[:kept], 0
}
