// Package rules has the rules of Connect 4, on bitboards.
package rules

import "math/bits"

// The size of the board.
const (
	Columns = 7
	Rows    = 6
	Cells   = Columns * Rows
)

// Set is a set of cells. Each column has seven bits, from the bottom up; the
// seventh stays empty, so that no line runs from one column's top into the next.
type Set uint64

const stride = Rows + 1

// The bottom row and the whole board.
const (
	Bottom Set = (1<<(Columns*stride) - 1) / (1<<stride - 1)
	Board      = Bottom * (1<<Rows - 1)
)

// Column returns the cells of a column, counted from zero.
func Column(column int) Set { return (1<<Rows - 1) << (stride * column) }

// Column returns the column of the set's first cell.
func (s Set) Column() int { return bits.TrailingZeros64(uint64(s)) / stride }

// Len returns the number of cells.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// HasFour reports whether four of the cells lie in a row.
func (s Set) HasFour() bool {
	return s.fours(1)|s.fours(stride)|s.fours(stride-1)|s.fours(stride+1) != 0
}

func (s Set) fours(step uint) Set {
	pairs := s & (s >> step)
	return pairs & (pairs >> (2 * step))
}

// Completions returns the cells, free or not, that would give these stones a four.
func (s Set) Completions() Set {
	return (s<<1&(s<<2)&(s<<3) | s.gaps(stride) | s.gaps(stride-1) | s.gaps(stride+1)) & Board
}

func (s Set) gaps(step uint) Set {
	before, after := s<<step&(s<<(2*step)), s>>step&(s>>(2*step))
	return before&(s<<(3*step)|s>>step) | after&(s>>(3*step)|s<<step)
}

// Position is the stones of the side to move, and those of both sides. The zero value is the empty board.
type Position struct{ Own, All Set }

// Other returns the stones of the side that has just moved.
func (p Position) Other() Set { return p.All ^ p.Own }

// Playable returns the lowest free cell of each column that has one.
func (p Position) Playable() Set { return (p.All + Bottom) & Board }

// After returns the position after a stone on a playable cell.
func (p Position) After(cell Set) Position { return Position{p.Other(), p.All | cell} }
