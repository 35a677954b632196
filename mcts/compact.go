package mcts

import "math/bits"

// compact puts the root first in the arena, and slides all that lies below it up behind, in place.
func (t *tree[M]) compact() {
	if t.root == 0 {
		return
	}
	t.nodes[0], t.root = t.nodes[t.root], 0
	kept := newIndexSet(t.len())
	t.mark(kept, 0, 1)
	kept.count()
	length := 0
	for word, rest := range kept.words {
		for ; rest != 0; rest &= rest - 1 {
			n := &t.nodes[length]
			*n = t.nodes[64*word+bits.TrailingZeros64(rest)]
			n.first, length = kept.rank(n.first), length+1
		}
	}
	t.size.Store(uint32(length))
	for i := range t.positions {
		t.positions[i].renumber(kept)
	}
}

// mark adds some nodes that lie side by side, and all below them.
func (t *tree[M]) mark(kept *indexSet, first, count uint32) {
	for i := first; i < first+count; i++ {
		kept.words[i/64] |= 1 << (i % 64)
		if n := &t.nodes[i]; !kept.has(n.first) {
			t.mark(kept, n.first, max(1, uint32(n.count)))
		}
	}
}

// indexSet holds the indexes of nodes, and tells where each comes once the others are gone.
type indexSet struct {
	words []uint64
	// before counts the members below each word.
	before []uint32
}

func newIndexSet(size int) *indexSet {
	return &indexSet{make([]uint64, size/64+1), make([]uint32, size/64+1)}
}

func (s *indexSet) has(i uint32) bool { return s.words[i/64]>>(i%64)&1 != 0 }

func (s *indexSet) count() {
	for word := 1; word < len(s.words); word++ {
		s.before[word] = s.before[word-1] + uint32(bits.OnesCount64(s.words[word-1]))
	}
}

func (s *indexSet) rank(i uint32) uint32 {
	return s.before[i/64] + uint32(bits.OnesCount64(s.words[i/64]&(1<<(i%64)-1)))
}
