package mcts

import (
	"math/rand/v2"
	"testing"
)

func TestTheIndexFindsWhatIsKeptAtItsNewPlaceAndForgetsTheRest(t *testing.T) {
	const nodes = 20_000
	random := rand.New(rand.NewPCG(1, 2))
	var index positionIndex
	for i := range index {
		index[i].clear()
	}
	keys, kept := make([]uint64, nodes), &indexSet{words: make([]uint64, nodes/64+1), before: make([]uint32, nodes/64+1)}
	kept.words[0] = 1 // the root
	for node := uint32(1); node < nodes; node++ {
		keys[node] = uint64(node) << (node % 2 * 40) // badly mixed, as a game's may be
		part, slot := index.partOf(keys[node])
		slot.node = node
		part.add(slot)
		kept.words[node/64] |= random.Uint64N(2) << (node % 64)
	}
	kept.count()
	for i := range index {
		index[i].renumber(kept)
	}
	for node := uint32(1); node < nodes; node++ {
		var want uint32
		if kept.has(node) {
			want = kept.rank(node)
		}
		if part, slot := index.partOf(keys[node]); part.find(slot).node != want {
			t.Fatalf("node %d is found at %d, want %d", node, part.find(slot).node, want)
		}
	}
}
