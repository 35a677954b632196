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

var nothing row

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

// sightTables are the rows of a [sight]. They are kept apart so that each lies on one cache line.
type sightTables struct {
	// pairs begins with a block of zeros: what is seen of an empty square.
	pairs   [(1 + (CoveredKind+1)*(CoveredPiece+1)) * NumOffsets]row
	squares [CoveredKind + 1][cdc.NumSquares]row
	// outputs is the last layer, if the network is an evaluation's.
	outputs [2]outputs
	// known remembers what pieces see of the face-down ones, which only a flip changes.
	known [1 << knownBits]row
	keys  [1 << knownBits]knownKey
}

const knownBits = 10

// knownKey has a square of zero for the pool alone, and else one more than the observer's.
type knownKey struct {
	hidden           material.Set
	faceDown         uint32
	observer, square uint32
}

// sight is a [Sight] in integers.
type sight struct {
	*sightTables
	vector bool
	kinds  [numCodes]kindLinks
	// covered holds the links of a face-down observer, by the colour that might flip it.
	covered [2]kindLinks
}

func (s *sight) load(w *Sight) {
	s.vector = hasAVX2
	clear(s.keys[:])
	next := NumOffsets
	for kind := range w.Pairs {
		for seen := range w.Pairs[kind] {
			s.connect(cdc.Kind(kind), cdc.Piece(seen), uint32(next)*rowBytes)
			for offset := range NumOffsets {
				s.pairs[next], next = fixedRow(&w.Pairs[kind][seen][offset], sumScale), next+1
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

// see sets sum to start and more, plus what an observer sees of the pieces on some squares.
func (s *sight) see(sum, start, more *row, observer *kindLinks, from *wayLinks, squares *[cdc.NumSquares]cdc.Piece, others uint32) {
	if s.vector {
		seeAVX2(sum, start, more, &s.pairs[0], observer, from, squares, others)
		return
	}
	for i := range sum {
		sum[i] = start[i] + more[i]
	}
	for ; others != 0; others &= others - 1 {
		at := bits.TrailingZeros32(others)
		for i, weight := range &s.pairs[(observer[squares[at]].sees+from[at].sees)/rowBytes] {
			sum[i] += weight
		}
	}
}

// coveredCode, plus the colour that might flip it, stands for a face-down observer.
const coveredCode = numCodes

// surroundings returns an observer's sum before it has looked at any face-up piece. It lasts until the next call.
func (s *sight) surroundings(observer cdc.Piece, kind cdc.Kind, square cdc.Square, b *Board) *row {
	if b.Hidden == 0 {
		return &s.squares[kind][square]
	}
	sum, found := s.recall(knownKey{b.Hidden, b.FaceDown, uint32(observer), 1 + uint32(square)})
	if found {
		return sum
	}
	links := &s.covered[observer&1]
	if observer < coveredCode {
		links = &s.kinds[observer]
	}
	// The two halves of the table keep this from taking the place of sum.
	pool, found := s.recall(knownKey{hidden: b.Hidden, observer: uint32(observer)})
	if !found {
		s.see(pool, &nothing, &nothing, links, &poolWays, &pieceOfBit, uint32(b.Hidden))
	}
	s.see(sum, &s.squares[kind][square], pool, links, &ways[square], &b.Squares, b.FaceDown&^(1<<square))
	return sum
}

// recall returns a key's row, which the caller must fill if it was not found.
func (s *sight) recall(key knownKey) (sum *row, found bool) {
	hash := ((uint64(key.hidden)<<32|uint64(key.faceDown))*spread + uint64(key.observer<<8|key.square)) * spread
	i := hash>>(64-knownBits)&^1 | uint64(min(key.square, 1))
	found, s.keys[i] = s.keys[i] == key, key
	return &s.known[i], found
}

// look computes the sum of the face-up piece on a square.
func (s *sight) look(sum *row, b *Board, square cdc.Square) {
	piece := b.Squares[square]
	s.see(sum, s.surroundings(piece, piece.Kind(), square, b), &nothing, &s.kinds[piece], &ways[square], &b.Squares, b.FaceUp()&^(1<<square))
}
