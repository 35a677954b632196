package endgame

import (
	"bytes"
	"math"
	"math/bits"

	"darkchess/cdc"
)

// Verdict is a position's result for the side to move, if no quiet ply has been
// played yet. Zero is a draw.
type Verdict int16

func winIn(plies int) Verdict  { return Verdict(plies) }
func lossIn(plies int) Verdict { return Verdict(-1 - plies) }

// Wins reports whether the side to move wins.
func (v Verdict) Wins() bool { return v > 0 }

// Loses reports whether the side to move loses.
func (v Verdict) Loses() bool { return v < 0 }

// Distance returns the plies up to and including the next capture, or to the
// end of the game, when the winner hurries and the loser delays.
func (v Verdict) Distance() int { return int(max(v, -1-v)) }

// Within returns the verdict when only some plies are left until the quiet limit.
func (v Verdict) Within(plies int) Verdict {
	if v.Distance() > plies {
		return 0
	}
	return v
}

// A placement packs each slot's square into five bits, the first slot's highest.
// Only those with the first slot on a1-b4 are stored; the rest are mirror images.
type placement uint32

const (
	squareBits = 5
	squareMask = cdc.NumSquares - 1
	// Mirroring is an exclusive or of every square with one of these.
	fileMirror, rankMirror = 0b00011, 0b11100
	// everySlot has a one in each square's lowest bit.
	everySlot = 0b00001_00001_00001_00001_00001
)

// stored returns the index of the stored mirror image of a placement of size
// slots, and what was done to each square.
func (p placement) stored(size int) (index int, mirror uint32) {
	shift := squareBits * (size - 1)
	first := uint32(p) >> shift
	mirror = (first>>1&1)*fileMirror | (first>>4&1)*rankMirror
	first ^= mirror
	rest := (uint32(p) ^ mirror*everySlot) & (1<<shift - 1)
	return int((first>>2<<1|first&1)<<shift | rest), mirror
}

// storedAt is the inverse of [placement.stored].
func storedAt(index, size int) placement {
	shift := squareBits * (size - 1)
	place := index >> shift
	return placement((place>>1<<2|place&1)<<shift | index&(1<<shift-1))
}

func (p placement) square(slot, size int) int {
	return int(p >> (squareBits * (size - 1 - slot)) & squareMask)
}

func numStored(size int) int { return 1 << (squareBits*size - 2) }

// table holds a class's verdicts: those with side 0 to move, then the others.
type table struct {
	cells []int8
	// long holds, by index, the few verdicts that a byte cannot. Their cells say only who wins.
	long map[int]Verdict
}

func newTable(c class) *table {
	return &table{cells: make([]int8, 2*numStored(int(c.size))), long: map[int]Verdict{}}
}

func (t *table) at(index int) Verdict {
	verdict := Verdict(t.cells[index])
	if verdict.Distance() == math.MaxInt8 {
		return t.long[index]
	}
	return verdict
}

func (t *table) set(index int, verdict Verdict) {
	if verdict.Distance() >= math.MaxInt8 {
		t.long[index], verdict = verdict, min(max(math.MinInt8, verdict), math.MaxInt8)
	}
	t.cells[index] = int8(verdict)
}

// reaches reports whether some verdict has a distance. If none has, none has a longer one.
func (t *table) reaches(distance int) bool {
	return bytes.IndexByte(t.bytes(), byte(winIn(distance))) >= 0 || bytes.IndexByte(t.bytes(), byte(lossIn(distance))) >= 0
}

// view is a class's table as one material uses it.
type view struct {
	casting
	table *table
}

// lookUp takes the bitboard of each piece, and uses it up.
func (v *view) lookUp(pieces *[cdc.NumPieces]uint32, mover cdc.Color) Verdict {
	var p placement
	for _, piece := range v.pieces[:v.class.size] {
		p = p<<squareBits | placement(bits.TrailingZeros32(pieces[piece]))
		pieces[piece] &= pieces[piece] - 1
	}
	index, _ := p.stored(int(v.class.size))
	if mover != v.pieces[0].Color() {
		index += len(v.table.cells) / 2
	}
	return v.table.at(index)
}
