// Package fours finds wins by fours alone, in which each of the defender's moves is forced.
package fours

import (
	"slices"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// AnyBreaks makes a search exhaustive. A break is a four that does not lie in line with the one
// before. Unrelated fours multiply the work, so a larger search allows few.
const AnyBreaks = rules.Squares

const noSquare = rules.Squares

// Search remembers the positions in which it failed.
type Search struct {
	spend  func() bool
	failed []uint64
	// The rest belongs to one search.
	board   *shape.Board
	side    rules.Side
	stopped bool
	found   []rules.Square
}

// New returns a search with a table of 2^bits entries. It calls spend for each four, and gives up if that says no.
func New(bits int, spend func() bool) *Search {
	return &Search{spend: spend, failed: make([]uint64, 1<<bits)}
}

// Find returns a side's moves of a win, or nil. Each makes a four, and the last a five or two fours.
// The slice is good until the next call.
func (s *Search) Find(board *shape.Board, side rules.Side, breaks int) []rules.Square {
	if !board.Fours(side).Any() {
		return nil
	}
	s.board, s.side, s.stopped, s.found = board, side, false, s.found[:0]
	if five, n := board.Fives(side).First(); n > 0 {
		s.found = append(s.found, five)
	} else if !s.search(noSquare, breaks) {
		return nil
	}
	slices.Reverse(s.found)
	// A search in depth picks up needless fours, and each would give the defence more squares.
	for i := len(s.found) - 2; i >= 0 && len(s.found) > 2; i-- {
		var room [32]rules.Square
		if shorter := append(append(room[:0], s.found[:i]...), s.found[i+1:]...); Play(board, side, shorter, nil) {
			s.found = slices.Delete(s.found, i, i+1)
		}
	}
	return s.found
}

// search leaves the moves of a win in found, backwards. The side has no five to make, and last is its latest four.
func (s *Search) search(last rules.Square, breaks int) bool {
	b := s.board
	moves, wins := *b.Fours(s.side), *b.DoubleFours(s.side)
	threats := b.Fives(s.side.Other())
	_, forced := threats.First()
	if forced > 1 {
		return false
	} else if forced == 1 {
		moves.Keep(threats)
		wins.Keep(threats)
	}
	if win, n := wins.First(); n > 0 {
		s.found = append(s.found, win)
		return true
	}
	return s.tryEach(&moves, last, breaks, forced == 1)
}

func (s *Search) tryEach(moves *shape.Set, last rules.Square, breaks int, forced bool) bool {
	key := s.board.Key() + uint64(s.side)
	if breaks < AnyBreaks/2 {
		key += (uint64(breaks+1)<<10 | uint64(last)) << 1
	}
	failed, tried := &s.failed[key&uint64(len(s.failed)-1)], false
	for move := range moves.All() {
		left := breaks
		if !forced && last != noSquare && !shape.InLine(last).Has(move) {
			left--
		}
		// A four with no other use can only help after a break.
		if left < 0 || left == 0 && !forced && s.board.Shapes(s.side, move).Count(shape.ClosedThree) < 2 {
			continue
		}
		if !tried && *failed == key {
			return false
		}
		if tried = true; s.try(move, left) {
			return true
		}
	}
	if tried && !s.stopped {
		*failed = key
	}
	return false
}

func (s *Search) try(four rules.Square, breaks int) bool {
	if s.stopped = s.stopped || !s.spend(); s.stopped {
		return false
	}
	s.board.Place(s.side, four)
	block, _ := s.board.Fives(s.side).First()
	s.board.Place(s.side.Other(), block)
	won := s.search(four, breaks)
	s.board.Undo()
	s.board.Undo()
	if won {
		s.found = append(s.found, four)
	}
	return won
}

// Play reports whether some fours win. It calls visit, unless nil, with each
// four and the squares on which it makes five, once the first of those is blocked.
func Play(b *shape.Board, side rules.Side, moves []rules.Square, visit func(four rules.Square, fives shape.Set)) bool {
	defer b.UndoTo(len(b.Stones()))
	for _, four := range moves {
		if !b.Fours(side).Has(four) {
			return false
		}
		if b.Place(side, four); b.Fives(side.Other()).Any() {
			return false
		}
		fives := *b.Fives(side)
		block, count := fives.First()
		if count == 1 {
			b.Place(side.Other(), block)
		}
		if visit != nil {
			visit(four, fives)
		}
		if count > 1 {
			return true
		}
	}
	return false
}

// Defences returns every square on which the other side could hope to stop a win by some fours:
// it takes one of their squares, or makes a four, now or with the blocks that they force.
func Defences(b *shape.Board, side rules.Side, moves []rules.Square) shape.Set {
	defences := *b.Fours(side.Other())
	if b.DoubleFours(side).Any() {
		parries := b.Parries(side)
		defences.AddAll(&parries)
		return defences
	}
	Play(b, side, moves, func(four rules.Square, fives shape.Set) {
		defences.Add(four)
		defences.AddAll(&fives)
		defences.AddAll(b.Fours(side.Other()))
	})
	return defences
}
