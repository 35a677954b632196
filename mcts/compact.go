package mcts

import "math/bits"

// compact puts the root first in the arena, and slides what is kept below it up behind, in place.
func (t *tree[M]) compact() {
	if t.root == 0 {
		return
	}
	t.nodes[0], t.root = t.nodes[t.root], 0
	kept := t.mostVisited(t.keepable)
	kept.count()
	length := 0
	for word, rest := range kept.words {
		for ; rest != 0; rest &= rest - 1 {
			n := &t.nodes[length]
			if *n = t.nodes[64*word+bits.TrailingZeros64(rest)]; !kept.has(n.first) {
				n.first, n.count, n.width = 0, 0, 0 // a leaf again, with its mean
			}
			n.first, length = kept.rank(n.first), length+1
		}
	}
	t.size.Store(uint32(length))
	for i := range t.positions {
		t.positions[i].renumber(kept)
	}
}

// mostVisited returns the nodes below the root, until there are enough. A position's
// children come the sooner, the more visits the least visited move on the way to it has.
func (t *tree[M]) mostVisited(enough int) *indexSet {
	kept := &indexSet{words: make([]uint64, t.len()/64+1), before: make([]uint32, t.len()/64+1)}
	var waiting [64][]uint32 // positions, by the logarithm of those visits
	kept.add(0)
	waiting[len(waiting)-1] = []uint32{0}
	for rank := len(waiting) - 1; rank >= 0 && kept.size < enough; {
		last := len(waiting[rank]) - 1
		if last < 0 {
			rank--
			continue
		}
		parent := &t.nodes[waiting[rank][last]]
		if waiting[rank] = waiting[rank][:last]; kept.has(parent.first) {
			continue
		}
		for i, children := 0, t.children(parent); i < len(children); i++ {
			child, position := &children[i], parent.first+uint32(i)
			if kept.add(position); child.isLink() {
				position = child.first
				kept.add(position)
			}
			if child.first != 0 {
				own := min(rank, bits.Len64(uint64(child.visits)))
				waiting[own] = append(waiting[own], position)
			}
		}
	}
	return kept
}

// indexSet holds the indexes of nodes, and tells where each comes once the others are gone.
type indexSet struct {
	words []uint64
	// before counts the members below each word.
	before []uint32
	size   int
}

func (s *indexSet) has(i uint32) bool { return s.words[i/64]>>(i%64)&1 != 0 }

func (s *indexSet) add(i uint32) {
	if !s.has(i) {
		s.words[i/64] |= 1 << (i % 64)
		s.size++
	}
}

func (s *indexSet) count() {
	for word := 1; word < len(s.words); word++ {
		s.before[word] = s.before[word-1] + uint32(bits.OnesCount64(s.words[word-1]))
	}
}

func (s *indexSet) rank(i uint32) uint32 {
	return s.before[i/64] + uint32(bits.OnesCount64(s.words[i/64]&(1<<(i%64)-1)))
}
