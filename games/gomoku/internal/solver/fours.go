package solver

import (
	"slices"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// A break is a four that does not lie in line with the one before. Unrelated fours
// multiply the work, so inside a larger search few breaks are allowed.
const (
	fewBreaks = 1
	anyBreaks = rules.Squares
)

// winByFours returns a side's moves of a win by fours, as [proof.Node.Fours] has them, or nil.
func (s *Solver) winByFours(side rules.Side, breaks int) []rules.Square {
	if five, n := s.board.Fives(side).First(); n > 0 {
		return []rules.Square{five}
	}
	fours := s.searchFours(side, rules.Squares, breaks)
	slices.Reverse(fours)
	// A search in depth picks up needless fours, and each would give the defence more squares.
	for i := len(fours) - 2; i >= 0; i-- {
		if shorter := slices.Delete(slices.Clone(fours), i, i+1); s.playFours(side, shorter, nil) {
			fours = shorter
		}
	}
	return fours
}

// searchFours returns the moves backwards. The side has no five to make; last is its latest four, or off the board.
func (s *Solver) searchFours(side rules.Side, last rules.Square, breaks int) []rules.Square {
	b, moves := s.board, *s.board.Fours(side)
	block, threats := b.Fives(side.Other()).First()
	if threats > 1 || threats == 1 && !moves.Has(block) {
		return nil
	}
	if threats == 1 {
		moves = shape.Set{}
		moves.Add(block)
	}
	for move := range moves.All() {
		if shapes := b.Shapes(side, move); shapes.Count(shape.StraightFour) > 0 || shapes.Count(shape.Four) > 1 {
			return []rules.Square{move}
		}
	}
	key := b.Key() + uint64(side)
	if breaks < anyBreaks/2 {
		key += (uint64(breaks+1)<<10 | uint64(last)) << 1
	}
	failed := &s.noFours[key%uint64(len(s.noFours))]
	if moves == (shape.Set{}) || *failed == key || !s.spend() {
		return nil
	}
	for move := range moves.All() {
		left := breaks
		if _, aligned := shape.Aligned(last, move); !aligned && threats == 0 && last != rules.Squares {
			left--
		}
		if fours := s.tryFour(side, move, left); fours != nil {
			return append(fours, move)
		}
	}
	if !s.stopped {
		*failed = key
	}
	return nil
}

func (s *Solver) tryFour(side rules.Side, move rules.Square, breaks int) []rules.Square {
	// A four with no other use can only help after a break.
	if breaks < 0 || breaks == 0 && s.board.Shapes(side, move).Count(shape.ClosedThree) < 2 && !s.isForced(side) {
		return nil
	}
	s.board.Place(side, move)
	reply, _ := s.board.Fives(side).First()
	s.board.Place(side.Other(), reply)
	fours := s.searchFours(side, move, breaks)
	s.board.Remove(side.Other(), reply)
	s.board.Remove(side, move)
	return fours
}

func (s *Solver) isForced(side rules.Side) bool { return *s.board.Fives(side.Other()) != shape.Set{} }

// playFours reports whether some fours win. It calls visit, unless nil, with each
// four and the squares on which it makes five, once the first of those is blocked.
func (s *Solver) playFours(side rules.Side, fours []rules.Square, visit func(four rules.Square, fives shape.Set)) bool {
	b := s.board
	if len(fours) == 0 || !b.Fours(side).Has(fours[0]) {
		return false
	}
	b.Place(side, fours[0])
	defer b.Remove(side, fours[0])
	if s.isForced(side) {
		return false
	}
	fives := *b.Fives(side)
	reply, count := fives.First()
	if count == 1 {
		b.Place(side.Other(), reply)
		defer b.Remove(side.Other(), reply)
	}
	if visit != nil {
		visit(fours[0], fives)
	}
	return count > 1 || s.playFours(side, fours[1:], visit)
}
