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

func (s *Set) put(square rules.Square, in bool) {
	if s[square/64] &^= 1 << (square % 64); in {
		s.Add(square)
	}
}

// Has reports whether a square is in.
func (s *Set) Has(square rules.Square) bool { return s[square/64]>>(square%64)&1 != 0 }

// AddAll puts another set's squares in.
func (s *Set) AddAll(other *Set) {
	for i, word := range other {
		s[i] |= word
	}
}

// First returns the lowest square, if there is one, and the number of squares.
func (s *Set) First() (first rules.Square, count int) {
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
