package endgame

import (
	"math/bits"

	"darkchess/cdc"
)

// quietLimit is the longest distance that a table holds.
var quietLimit = cdc.HW2.QuietLimit()

// Verdict is a position's result for the side to move, if no quiet ply has been
// played yet. Zero is a draw.
type Verdict int8

func winIn(plies int) Verdict  { return Verdict(plies) }
func lossIn(plies int) Verdict { return Verdict(-1 - plies) }

// Wins reports whether the side to move wins.
func (v Verdict) Wins() bool { return v > 0 }

// Loses reports whether the side to move loses.
func (v Verdict) Loses() bool { return v < 0 }

// Distance returns the plies up to and including the next capture, or to the
// end of the game, when the winner hurries and the loser delays.
func (v Verdict) Distance() int { return int(max(v, -1-v)) }

// After returns the verdict once some quiet plies have been used up.
func (v Verdict) After(quiet int) Verdict {
	if quiet+v.Distance() > quietLimit {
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
type table []Verdict

// view is a class's table as one material uses it.
type view struct {
	casting
	table table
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
		index += len(v.table) / 2
	}
	return v.table[index]
}
