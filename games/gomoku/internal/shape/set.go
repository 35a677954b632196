package shape

import (
	"iter"
	"math/bits"

	"darkchess/games/gomoku/internal/rules"
)

// Set is a set of squares.
type Set [(rules.Squares + 63) / 64]uint64

// Add puts a square in.
func (s *Set) Add(square rules.Square) { s[square/64] |= 1 << (square % 64) }

// Remove takes a square out.
func (s *Set) Remove(square rules.Square) { s[square/64] &^= 1 << (square % 64) }

func (s *Set) toggle(square rules.Square) { s[square/64] ^= 1 << (square % 64) }

// Has reports whether a square is in.
func (s *Set) Has(square rules.Square) bool { return s[square/64]>>(square%64)&1 != 0 }

// Any reports whether any square is in.
func (s *Set) Any() bool { return s[0]|s[1]|s[2]|s[3]|s[4]|s[5]|s[6] != 0 }

// AddAll puts another set's squares in.
func (s *Set) AddAll(other *Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// RemoveAll takes another set's squares out.
func (s *Set) RemoveAll(other *Set) {
	for i, word := range other {
		s[i] &^= word
	}
}

// Keep leaves only the squares that another set has too.
func (s *Set) Keep(other *Set) {
	for i, word := range other {
		s[i] &= word
	}
}

// First returns the lowest square, if there is one, and the number of squares.
func (s *Set) First() (first rules.Square, count int) {
	if !s.Any() {
		return 0, 0
	}
	for i := len(s) - 1; i >= 0; i-- {
		if s[i] != 0 {
			first, count = rules.Square(64*i+bits.TrailingZeros64(s[i])), count+bits.OnesCount64(s[i])
		}
	}
	return first, count
}

// All yields the squares that the set has now, in order.
func (s Set) All() iter.Seq[rules.Square] {
	return func(yield func(rules.Square) bool) {
		for i, word := range &s {
			for ; word != 0; word &= word - 1 {
				if !yield(rules.Square(64*i + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}

// inLine holds, for each square, those that could be part of one five with it. around holds those within two steps.
var inLine, around = func() (inLine, around [rules.Squares]Set) {
	for a := range rules.Square(rules.Squares) {
		x, y := a.XY()
		for i := range 9 * 9 {
			dx, dy := i%9-4, i/9-4
			if uint(x+dx) >= rules.MaxSize || uint(y+dy) >= rules.MaxSize {
				continue
			}
			if dx*dy*(dx*dx-dy*dy) == 0 {
				inLine[a].Add(rules.At(x+dx, y+dy))
			}
			if max(dx*dx, dy*dy) <= 4 {
				around[a].Add(rules.At(x+dx, y+dy))
			}
		}
	}
	return inLine, around
}()

// InLine returns the squares that could be part of one five with a square.
func InLine(square rules.Square) *Set { return &inLine[square] }
