package negascout

import (
	"math/bits"
	"unsafe"

	"darkchess/cdc"
)

type bound uint8

const (
	lower bound = 1 << iota
	upper
	exact = lower | upper
)

type entry struct {
	check uint32
	score int16
	move  cdc.Move
	depth int8
	bound bound
	// age is the number of the root that stored it. Scores from earlier roots
	// rest on other repetitions and endgame tables, so they are not exact.
	age uint32
}

// transpositionTable has buckets of two: the deepest entry and the
// newest. The zero table holds nothing.
type transpositionTable struct {
	buckets [][2]entry
	// trusted is the oldest age whose scores count.
	age, trusted uint32
	used         bool
}

// newTranspositionTable returns the largest table within a size, which must hold a bucket.
func newTranspositionTable(bytes int) transpositionTable {
	fit := uint(bytes) / uint(unsafe.Sizeof([2]entry{}))
	return transpositionTable{buckets: make([][2]entry, 1<<(bits.Len(fit)-1)), age: 1}
}

// clear leaves a new table alone: memory costs time only once it is touched.
func (t *transpositionTable) clear() {
	if t.used {
		clear(t.buckets)
	}
	t.used = false
}

func (t *transpositionTable) bucket(key uint64) *[2]entry {
	return &t.buckets[key&uint64(len(t.buckets)-1)]
}

// find returns the position's entry, or one with no bound.
func (t *transpositionTable) find(key uint64) entry {
	if t.buckets == nil {
		return entry{}
	}
	bucket := t.bucket(key)
	for i := range bucket {
		if bucket[i].check == uint32(key>>32) {
			return bucket[i]
		}
	}
	return entry{}
}

func (t *transpositionTable) store(key uint64, e entry) {
	if t.buckets == nil {
		return
	}
	bucket := t.bucket(key)
	e.check, e.age, t.used = uint32(key>>32), t.age, true
	if deepest := &bucket[0]; deepest.age != t.age || e.depth >= deepest.depth || deepest.check == e.check {
		*deepest = e
	} else {
		bucket[1] = e
	}
}

// decides reports whether the entry's score answers a search within a window.
func (e *entry) decides(alpha, beta Score) bool {
	return e.bound == exact || e.bound == lower && Score(e.score) >= beta || e.bound == upper && Score(e.score) <= alpha
}
