// Package rules has the rules of free-style Gomoku: five or more in a row win.
package rules

import (
	"fmt"
	"strconv"
	"strings"
)

// Size is that of the usual board, and MaxSize that of the largest on which a [Square] can lie.
const (
	Size    = 15
	MaxSize = 20
	Squares = MaxSize * MaxSize
)

// Side is a player.
type Side uint8

// Black moves first.
const (
	Black Side = iota
	White
)

// Other returns the opponent.
func (s Side) Other() Side { return s ^ 1 }

// Square is a point of the board.
type Square uint16

// At returns a square by its column and row, from zero.
func At(x, y int) Square { return Square(y*MaxSize + x) }

// XY is the inverse of [At].
func (s Square) XY() (x, y int) { return int(s % MaxSize), int(s / MaxSize) }

// String names a square, from a1 at the bottom left.
func (s Square) String() string {
	x, y := s.XY()
	return fmt.Sprintf("%c%d", 'a'+x, y+1)
}

// ParseSquare reads the name of a square on a board of some size.
func ParseSquare(text string, size int) (Square, error) {
	if name := strings.ToLower(text); len(name) >= 2 && name[1] != '+' {
		x := int(name[0]) - 'a'
		if y, err := strconv.Atoi(name[1:]); err == nil && 0 <= x && x < size && 1 <= y && y <= size {
			return At(x, y-1), nil
		}
	}
	return 0, fmt.Errorf("%.20q is no square: want a1 to %v", text, At(size-1, size-1))
}
