package eval

import (
	"math/bits"
	"unsafe"

	"darkchess/cdc"
	"darkchess/internal/chess/material"
)

// Piece networks run in 16-bit integers. Their sums then come out the same
// in any order, and on any processor.
const (
	sumScale  = 256
	outScale  = 1024
	gainScale = 1 << 15
)

type row [Width]int16

const rowBytes = uint32(unsafe.Sizeof(row{}))

func fixedRow(weights *[Width]float32, scale float32) (r row) {
	for i, weight := range weights {
		r[i] = fixed(weight, scale)
	}
	return r
}

// numCodes covers every [cdc.Piece], so that [cdc.Empty] needs no special case.
const numCodes = 16

// link holds two parts of a row's address in sight.pairs, in bytes: one
// for when a subject is seen by some other piece, and one for when it sees that piece.
type link struct{ seen, sees uint32 }

type (
	// kindLinks are those of a subject piece, by the other piece.
	kindLinks [numCodes]link
	// wayLinks are those of a subject square, by the other square.
	wayLinks [cdc.NumSquares]link
)

// ways holds each square's links, and poolWays those of a face-down piece's kind, which has no square.
var ways, poolWays = func() (ways [cdc.NumSquares]wayLinks, pool wayLinks) {
	for s := range cdc.Square(cdc.NumSquares) {
		pool[s] = link{PoolOffset * rowBytes, PoolOffset * rowBytes}
		for other := range cdc.Square(cdc.NumSquares) {
			ways[s][other] = link{seen: uint32(Offset(other, s)) * rowBytes, sees: uint32(Offset(s, other)) * rowBytes}
		}
	}
	return ways, pool
}()

// sight is a [Sight] in integers.
type sight struct {
	vector bool
	// pairs begins with a block of zeros: what is seen of an empty square.
	pairs []row
	kinds [numCodes]kindLinks
	// covered holds the links of a face-down observer, by the colour that might flip it.
	covered [2]kindLinks
	squares [CoveredKind + 1][cdc.NumSquares]row
}

func (s *sight) load(w *Sight) {
	s.vector, s.pairs = hasAVX2, make([]row, NumOffsets, (1+len(w.Pairs)*len(w.Pairs[0]))*NumOffsets)
	for kind := range w.Pairs {
		for seen := range w.Pairs[kind] {
			s.connect(cdc.Kind(kind), cdc.Piece(seen), uint32(len(s.pairs))*rowBytes)
			for offset := range NumOffsets {
				s.pairs = append(s.pairs, fixedRow(&w.Pairs[kind][seen][offset], sumScale))
			}
		}
		for square := range cdc.Square(cdc.NumSquares) {
			s.squares[kind][square] = fixedRow(&w.Squares[kind][Place(square)], sumScale)
		}
	}
}

// connect links the observers of a kind, of both colours, to a block of rows.
func (s *sight) connect(kind cdc.Kind, seen cdc.Piece, block uint32) {
	for side := range cdc.NoColor {
		other := cdc.FaceDown
		if seen != CoveredPiece {
			other = Relative(side, seen)
		}
		if observer := cdc.NewPiece(side, kind); kind == CoveredKind {
			s.covered[side][other].sees = block
		} else {
			s.kinds[observer][other].sees, s.kinds[other][observer].seen = block, block
		}
	}
}

// see sets sum to start, plus what an observer sees of the pieces on some squares.
func (s *sight) see(sum, start *row, observer *kindLinks, from *wayLinks, squares *[cdc.NumSquares]cdc.Piece, others uint32) {
	if s.vector {
		seeAVX2(sum, start, &s.pairs[0], observer, from, squares, others)
		return
	}
	for *sum = *start; others != 0; others &= others - 1 {
		at := bits.TrailingZeros32(others)
		for i, weight := range &s.pairs[(observer[squares[at]].sees+from[at].sees)/rowBytes] {
			sum[i] += weight
		}
	}
}

// seePool adds what an observer knows of the face-down pieces' kinds.
func (s *sight) seePool(sum *row, observer *kindLinks, hidden material.Set) {
	if hidden != 0 {
		s.see(sum, sum, observer, &poolWays, &pieceOfBit, uint32(hidden))
	}
}

// look computes the sum of the face-up piece on a square.
func (s *sight) look(sum *row, b *Board, square cdc.Square) {
	piece := b.Squares[square]
	s.see(sum, &s.squares[piece.Kind()][square], &s.kinds[piece], &ways[square], &b.Squares, b.Occupied()&^(1<<square))
	s.seePool(sum, &s.kinds[piece], b.Hidden)
}
