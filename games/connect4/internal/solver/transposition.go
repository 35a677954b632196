package solver

import (
	"math/bits"

	"darkchess/games/connect4/internal/rules"
	"darkchess/internal/base/memory"
)

const (
	keyBits    = rules.Columns * (rules.Rows + 1)
	bucketBits = 22
	checkMask  = 1<<(keyBits-bucketBits) - 1
)

// entry holds, from the top, the part of a key that the bucket does not tell, and a
// byte each for the logarithm of the work, the upper bound and the lower bound.
type entry uint64

// bias makes a score positive, and so a stored entry other than zero.
const bias = 64

const unknown entry = (bias+rules.Cells)<<8 | (bias - rules.Cells)

func (e entry) low() int      { return int(uint8(e)) - bias }
func (e entry) high() int     { return int(uint8(e>>8)) - bias }
func (e entry) work() uint8   { return uint8(e >> 16) }
func (e entry) check() uint64 { return uint64(e >> 24) }

// transpositionTable remembers bounds. Of a bucket's two entries, the first is the one that took more work.
type transpositionTable [][2]entry

func newTable() transpositionTable {
	t := make(transpositionTable, 1<<bucketBits)
	memory.AskHugePages(t)
	return t
}

// locate scrambles a position's key by a bijection, so no two positions are ever confused.
func (t transpositionTable) locate(p rules.Position) (bucket *[2]entry, check uint64) {
	key := uint64(p.Own+p.All) * 0x9e3779b97f4a7c15 & (1<<keyBits - 1)
	return &t[key>>(keyBits-bucketBits)], key&checkMask + 1
}

func (t transpositionTable) find(p rules.Position) entry {
	bucket, check := t.locate(p)
	first, second, found := bucket[0], bucket[1], unknown
	if second.check() == check {
		found = second
	}
	if first.check() == check {
		found = first
	}
	return found
}

func (t transpositionTable) store(p rules.Position, low, high, nodes int) {
	bucket, check := t.locate(p)
	e := entry(check<<24) | entry(bits.Len(uint(nodes))<<16|(high+bias)<<8|(low+bias))
	switch {
	case bucket[0].check() == check:
		bucket[0] = e
	case bucket[0].work() <= e.work():
		bucket[0], bucket[1] = e, bucket[0]
	default:
		bucket[1] = e
	}
}
