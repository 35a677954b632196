package negascout

import "darkchess/cdc"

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
	// rest on other repetitions and tables, but their moves are still good guesses.
	age uint32
}

// table is a transposition table with buckets of two: the deepest entry and the newest.
type table struct {
	buckets [][2]entry
	age     uint32
}

func newTable(bits int) table { return table{buckets: make([][2]entry, 1<<bits), age: 1} }

func (t *table) bucket(key uint64) *[2]entry { return &t.buckets[key&uint64(len(t.buckets)-1)] }

// find returns the position's entry, or one with no bound.
func (t *table) find(key uint64) entry {
	bucket := t.bucket(key)
	for i := range bucket {
		if bucket[i].check == uint32(key>>32) {
			return bucket[i]
		}
	}
	return entry{}
}

func (t *table) store(key uint64, e entry) {
	bucket := t.bucket(key)
	e.check, e.age = uint32(key>>32), t.age
	if deepest := &bucket[0]; deepest.age != t.age || e.depth >= deepest.depth || deepest.check == e.check {
		*deepest = e
	} else {
		bucket[1] = e
	}
}

// settles reports whether the entry makes a search within a window needless.
func (e *entry) settles(depth int, alpha, beta Score) bool {
	return int(e.depth) >= depth &&
		(e.bound == exact || e.bound == lower && Score(e.score) >= beta || e.bound == upper && Score(e.score) <= alpha)
}
