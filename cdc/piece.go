// Package cdc holds the rules of Chinese Dark Chess.
//
// A [Position] is an immutable board that lists its legal moves. A [Game] adds
// the history that the draw [Rules] need, and gives the homework's score.
package cdc

import (
	"fmt"
	"strings"
)

// Color is a side.
type Color uint8

// The sides. NoColor is to move before the first flip, and wins a drawn game.
const (
	Red Color = iota
	Black
	NoColor
)

// Opponent returns the other side. NoColor is its own opponent.
func (c Color) Opponent() Color {
	if c == NoColor {
		return c
	}
	return c ^ 1
}

// String returns "red", "black" or "unknown".
func (c Color) String() string {
	return [...]string{"red", "black", "unknown"}[min(c, NoColor)]
}

// ParseColor is the inverse of [Color.String].
func ParseColor(name string) (Color, error) {
	for c := Red; c <= NoColor; c++ {
		if name == c.String() {
			return c, nil
		}
	}
	return NoColor, fmt.Errorf("%q is not a colour: want red, black or unknown", name)
}

// Kind is a piece without its colour.
type Kind uint8

// The kinds, from the highest rank to the lowest.
const (
	King Kind = iota
	Guard
	Minister
	Rook
	Knight
	Cannon
	Pawn
)

// NumKinds is the number of kinds.
const NumKinds = 7

// String returns the kind's English name.
func (k Kind) String() string {
	return [NumKinds]string{"king", "guard", "minister", "rook", "knight", "cannon", "pawn"}[k]
}

// Count returns how many pieces of the kind each side starts with.
func (k Kind) Count() int { return kindCounts[k] }

// Value returns the kind's worth in the homework's bonus.
func (k Kind) Value() int { return kindValues[k] }

var (
	kindCounts = [NumKinds]int{1, 2, 2, 2, 2, 2, 5}
	kindValues = [NumKinds]int{810, 270, 90, 18, 6, 180, 1}
)

// Takes reports whether k may capture an adjacent enemy of the victim's kind.
// A cannon never may: it captures by jumping.
func (k Kind) Takes(victim Kind) bool {
	switch {
	case k == Cannon, k == King && victim == Pawn:
		return false
	case k == Pawn && victim == King:
		return true
	}
	return k <= victim
}

// Piece is what a square holds. The values below [NumPieces] are the face-up
// pieces, in the order KGMRNCPkgmrncp.
type Piece uint8

// NumPieces is the number of different face-up pieces.
const NumPieces = 2 * NumKinds

// The two contents of a square that are no face-up piece.
const (
	Empty Piece = NumPieces + iota
	FaceDown
)

const pieceLetters = "KGMRNCPkgmrncp-X"

// NewPiece returns the face-up piece of a side and a kind.
func NewPiece(c Color, k Kind) Piece { return Piece(c)*NumKinds + Piece(k) }

// FaceUp reports whether p is neither [Empty] nor [FaceDown].
func (p Piece) FaceUp() bool { return p < NumPieces }

// Color returns the piece's side, or [NoColor] if it is not face up.
func (p Piece) Color() Color { return Color(p / NumKinds) }

// Kind returns the kind of a face-up piece.
func (p Piece) Kind() Kind { return Kind(p % NumKinds) }

// String returns the piece's letter: upper case for red, "-" for an empty
// square and "X" for a face-down piece.
func (p Piece) String() string { return pieceLetters[p : p+1] }

// ParsePiece is the inverse of [Piece.String].
func ParsePiece(letter string) (Piece, error) {
	index := strings.Index(pieceLetters, letter)
	if len(letter) != 1 || index < 0 {
		return Empty, fmt.Errorf("%q is not a piece: want one letter of %s", letter, pieceLetters)
	}
	return Piece(index), nil
}

func (p Piece) describe() string { return p.Color().String() + " " + p.Kind().String() }
