// Package material names which pieces live, wherever they stand.
package material

import (
	"math/bits"
	"strings"

	"darkchess/cdc"
)

// Set has a bit for each of the 32 pieces, red's in the low half. Of equal
// pieces, the living ones have the lowest bits, so equal materials are equal sets.
type Set uint32

// fields holds the bits of each piece.
var fields = func() (table [cdc.NumPieces]Set) {
	next := 0
	for piece := range cdc.Piece(cdc.NumPieces) {
		count := piece.Kind().Count()
		table[piece] = (1<<count - 1) << next
		next += count
	}
	return table
}()

// HiddenIn returns the pieces that are face down in a position.
func HiddenIn(position cdc.Position) Set {
	var s Set
	for piece := range cdc.Piece(cdc.NumPieces) {
		for range position.Hidden(piece) {
			s = s.With(piece)
		}
	}
	return s
}

// LivingIn returns a position's pieces, face up and face down.
func LivingIn(position cdc.Position) Set {
	s := HiddenIn(position)
	for _, piece := range position.Setup().Squares {
		if piece.FaceUp() {
			s = s.With(piece)
		}
	}
	return s
}

// Side returns the pieces of one colour.
func (s Set) Side(c cdc.Color) Set { return s & (0xffff << (cdc.NumSquares / 2 * c)) }

// Nth returns the n-th piece in the order of [Set.Pieces].
func (s Set) Nth(n int) cdc.Piece {
	piece := cdc.Piece(0)
	for ; n >= s.Count(piece); piece++ {
		n -= s.Count(piece)
	}
	return piece
}

// With adds a piece. It changes nothing if all of that piece live.
func (s Set) With(piece cdc.Piece) Set {
	dead := fields[piece] &^ s
	return s | dead&-dead
}

// Without removes a piece. It changes nothing if none lives.
func (s Set) Without(piece cdc.Piece) Set {
	field := fields[piece]
	return s&^field | s&field>>1&field
}

// Swapped exchanges the colours.
func (s Set) Swapped() Set { return Set(bits.RotateLeft32(uint32(s), cdc.NumSquares/2)) }

// Len returns the number of pieces.
func (s Set) Len() int { return bits.OnesCount32(uint32(s)) }

// Count returns how many of a piece live.
func (s Set) Count(piece cdc.Piece) int { return (s & fields[piece]).Len() }

// Counts returns [Set.Count] of every piece.
func (s Set) Counts() (counts [cdc.NumPieces]int) {
	for piece := range cdc.Piece(cdc.NumPieces) {
		counts[piece] = s.Count(piece)
	}
	return counts
}

// Pieces lists the pieces, from the red king to the black pawns.
func (s Set) Pieces() []cdc.Piece {
	pieces := make([]cdc.Piece, 0, s.Len())
	for piece := range cdc.Piece(cdc.NumPieces) {
		for range s.Count(piece) {
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// Lead returns a side's value in the homework's bonus, less its opponent's.
func (s Set) Lead(side cdc.Color) int { return s.Value(side) - s.Value(side.Opponent()) }

// Value returns a side's value in the homework's bonus.
func (s Set) Value(side cdc.Color) int {
	army := s >> (cdc.NumSquares / 2 * side)
	return int(values[0][uint8(army)] + values[1][uint8(army>>8)])
}

// values holds those of the two bytes of a side's half.
var values = func() (table [2][256]int16) {
	for kind := range cdc.Kind(cdc.NumKinds) {
		for i := range 2 * 256 {
			table[i/256][i%256] += int16(kind.Value() * (Set(i%256) << (i / 256 * 8)).Count(cdc.NewPiece(cdc.Red, kind)))
		}
	}
	return table
}()

// String returns the pieces' letters, such as "KGp".
func (s Set) String() string {
	var text strings.Builder
	for _, piece := range s.Pieces() {
		text.WriteString(piece.String())
	}
	return text.String()
}
