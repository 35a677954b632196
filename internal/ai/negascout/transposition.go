package negascout

import (
	"math/bits"
	"sync/atomic"
	"unsafe"

	"darkchess/cdc"
	"darkchess/internal/base/memory"
)

type bound uint8

const (
	lower bound = 1 << iota
	upper
	exact = lower | upper
)

type entry struct {
	score int16
	move  cdc.Move
	depth int8
	bound bound
	// age is the number of the root that stored it. Scores from earlier roots
	// rest on other repetitions and endgame tables, so they are not exact.
	age uint32
}

// slot holds an entry in two words, which threads use with no lock. The second has the key's upper half
// and the age, mixed with the first, so halves of different entries match no key (Hyatt and Mann, 2002).
type slot struct{ data, seal uint64 }

// load returns the entry, and the upper half of its key.
func (s *slot) load() (e entry, check uint32) {
	data := atomic.LoadUint64(&s.data)
	seal := atomic.LoadUint64(&s.seal) ^ data*spread
	return entry{int16(data), cdc.Move(data >> 16), int8(data >> 32), bound(data >> 40), uint32(seal)}, uint32(seal >> 32)
}

func newSlot(e entry, check uint32) slot {
	data := uint64(uint16(e.score)) | uint64(e.move)<<16 | uint64(uint8(e.depth))<<32 | uint64(e.bound)<<40
	return slot{data, (uint64(check)<<32 | uint64(e.age)) ^ data*spread}
}

// transpositionTable has buckets of two: the deepest entry and the
// newest. The zero table holds nothing.
type transpositionTable struct {
	buckets [][2]slot
	// trusted is the oldest age whose scores count.
	age, trusted uint32
	used         bool
	// shared is set if other threads have a copy of this table, with the same buckets.
	shared bool
}

// newTranspositionTable returns the largest table within a size, which must hold a bucket.
func newTranspositionTable(bytes int) transpositionTable {
	fit := uint(bytes) / uint(unsafe.Sizeof([2]slot{}))
	return transpositionTable{buckets: memory.Table[[2]slot](1 << (bits.Len(fit) - 1)), age: 1}
}

// mapAtOnce spares the first plies a page fault at nearly every node. Reading a new page and then
// writing it faults twice, and the second time interrupts every other thread.
func (t *transpositionTable) mapAtOnce() {
	clear(t.buckets)
}

// clear leaves an unused table alone, since touching its memory costs time.
func (t *transpositionTable) clear() {
	if t.used {
		clear(t.buckets)
	}
	t.used = false
}

func (t *transpositionTable) bucket(key uint64) *[2]slot {
	return &t.buckets[key&uint64(len(t.buckets)-1)]
}

func (t *transpositionTable) prefetch(key uint64) {
	if t.buckets != nil {
		memory.Prefetch(unsafe.Pointer(t.bucket(key)))
	}
}

// find returns the position's entry, or one with no bound.
func (t *transpositionTable) find(key uint64) entry {
	if t.buckets == nil {
		return entry{}
	}
	bucket := t.bucket(key)
	for i := range bucket {
		if e, check := bucket[i].load(); check == uint32(key>>32) {
			return e
		}
	}
	return entry{}
}

func (t *transpositionTable) store(key uint64, e entry) {
	if t.buckets == nil {
		return
	}
	bucket := t.bucket(key)
	e.age, t.used = t.age, true
	place, filled := &bucket[1], newSlot(e, uint32(key>>32))
	if deepest, check := bucket[0].load(); deepest.age != t.age || e.depth >= deepest.depth || check == uint32(key>>32) {
		place = &bucket[0]
	}
	if t.shared {
		atomic.StoreUint64(&place.data, filled.data)
		atomic.StoreUint64(&place.seal, filled.seal)
	} else {
		*place = filled // an atomic store waits for all earlier ones
	}
}

// decides reports whether the entry's score answers a search within a window.
func (e *entry) decides(alpha, beta Score) bool {
	return e.bound == exact || e.bound == lower && Score(e.score) >= beta || e.bound == upper && Score(e.score) <= alpha
}
