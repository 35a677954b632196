package mcts

import (
	"sync"

	"darkchess/internal/base/memory"
)

// positionIndex finds a node by its [Transposing.Key]. It is in parts so that threads seldom want the same.
type positionIndex [16]indexPart

// indexPart is a hash table with linear probing. A map is several times slower to
// renumber, which [tree.compact] does before every run.
type indexPart struct {
	sync.Mutex
	slots []indexSlot // a power of two of them
	used  int
	_     [cacheLine - 40]byte
}

// indexSlot is empty while its node is zero. The key is in halves, so that there is no padding.
type indexSlot struct{ low, high, node uint32 }

// partOf picks a key's part, and returns the slot that the key would have, still empty.
func (x *positionIndex) partOf(key uint64) (*indexPart, indexSlot) {
	key *= 0x9e3779b97f4a7c15 // a game's keys need not be well mixed
	key ^= key >> 32
	return &x[key>>60], indexSlot{low: uint32(key), high: uint32(key >> 32)}
}

// find returns the slot with the same key, or else the empty one where it belongs.
func (p *indexPart) find(want indexSlot) *indexSlot {
	for i := want.low; ; i++ {
		if slot := &p.slots[i&uint32(len(p.slots)-1)]; slot.node == 0 || slot.low == want.low && slot.high == want.high {
			return slot
		}
	}
}

// add takes a key that is not in the table.
func (p *indexPart) add(slot indexSlot) {
	*p.find(slot) = slot
	if p.used++; 4*p.used > 3*len(p.slots) {
		old := p.slots
		p.slots = memory.Table[indexSlot](2 * len(old))
		for _, moved := range old {
			if moved.node != 0 {
				*p.find(moved) = moved
			}
		}
	}
}

func (p *indexPart) clear() {
	if p.slots == nil {
		p.slots = make([]indexSlot, 16)
	}
	clear(p.slots)
	p.used = 0
}

// renumber drops the nodes that are not kept, and gives the others their new places.
func (p *indexPart) renumber(kept *indexSet) {
	// Starting after an empty slot, no key comes before its own run of slots, so each can only move back.
	start := 0
	for p.slots[start].node != 0 {
		start++
	}
	p.used = 0
	for i := range p.slots {
		place := &p.slots[(start+i)&(len(p.slots)-1)]
		slot := *place
		if place.node = 0; slot.node != 0 && kept.has(slot.node) {
			slot.node = kept.rank(slot.node)
			p.add(slot)
		}
	}
}
