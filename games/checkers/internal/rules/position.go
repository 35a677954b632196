// Package rules has the rules of American checkers (English draughts).
//
// Red starts on rows 5 to 7, at the top, and moves first. PDN calls it Black, and
// numbers the dark squares from 1 at the top left to 32 at the bottom right.
package rules

import "math/bits"

// Side is a player.
type Side uint8

// The sides.
const (
	Red Side = iota
	Black
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Set is a set of dark squares. A spare bit after every eight makes each diagonal
// step a shift by four or five that cannot wrap around an edge.
type Set uint64

// Board holds all 32 squares.
const Board Set = 0xff | 0xff<<9 | 0xff<<18 | 0xff<<27

// Square returns the square of a PDN number, from 1 to 32.
func Square(number int) Set { return 1 << (number - 1 + (number-1)/8) }

// Row returns the squares of a row, from 0 at the bottom.
func Row(row int) Set { return 0xf * Square(29-4*row) }

// Number returns the PDN number of the set's first square.
func (s Set) Number() int {
	bit := bits.TrailingZeros64(uint64(s))
	return bit - bit/9 + 1
}

// RowColumn returns the place of the set's first square.
func (s Set) RowColumn() (row, column int) {
	index := s.Number() - 1
	row = 7 - index/4
	return row, index%4*2 + row%2
}

// Len returns the number of squares.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// shift moves every square by one of the steps.
func (s Set) shift(step int) Set { return Set(bits.RotateLeft64(uint64(s), step)) & Board }

// steps holds red's two forward steps, and then black's.
var steps = [4]int{4, 5, -4, -5}

// Ahead returns the squares that a side's men could step to from these, on an empty board.
func (s Set) Ahead(side Side) Set { return s.shift(steps[2*side]) | s.shift(steps[2*side+1]) }

// crownRow returns where a side's men become kings.
func crownRow(side Side) Set { return Row(7 * int(side)) }

// Position is the pieces and the side to move.
type Position struct {
	Pieces [2]Set
	Kings  Set
	Turn   Side
}

// Initial returns the usual start.
func Initial() Position {
	return Position{Pieces: [2]Set{Row(7) | Row(6) | Row(5), Row(2) | Row(1) | Row(0)}}
}

// Empty returns the free squares.
func (p *Position) Empty() Set { return Board &^ (p.Pieces[Red] | p.Pieces[Black]) }

// After returns the position after a legal move.
func (p *Position) After(m Move) Position {
	next := *p
	next.Pieces[p.Turn] = p.Pieces[p.Turn]&^m.From | m.To
	next.Pieces[p.Turn.Other()] &^= m.Captured
	next.Kings &^= m.From | m.Captured
	if p.Kings&m.From != 0 || m.To&crownRow(p.Turn) != 0 {
		next.Kings |= m.To
	}
	next.Turn = p.Turn.Other()
	return next
}
