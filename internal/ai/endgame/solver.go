package endgame

import (
	"math/bits"

	"darkchess/cdc"
	"darkchess/internal/chess/bitboard"
)

// solver fills one table, a little at a time, so that it can share a ply's
// budget with the search.
//
// It works on 32 placements at once. A word stands for the squares of all
// slots but the last, and its bits for the last slot's. Pass 0 looks at the
// captures, which lead to smaller tables. Pass d then finds the positions at
// distance d: a win has a step to a loss, and a loss has only steps to wins.
type solver struct {
	view
	// smaller holds the view after the capture of each slot, or nil if that ends the game.
	smaller [MaxPieces]*view
	words   int

	// Each set is by side to move, then by word.
	canCapture, canWin, canEscape [2][]uint32 // what captures offer
	lost, notWon                  [2][]uint32 // after the last pass
	nextLost, nextNotWon          [2][]uint32

	// lastPass is the longest distance that counts as a win.
	pass, lastPass, word int
	changed              bool
}

func newSolver(c casting, smaller [MaxPieces]*view, longest int) *solver {
	size := int(c.class.size)
	s := &solver{view: view{c, newTable(c.class)}, smaller: smaller, words: numStored(size - 1), lastPass: longest}
	for _, set := range []*[2][]uint32{&s.canCapture, &s.canWin, &s.canEscape, &s.lost, &s.notWon, &s.nextLost, &s.nextNotWon} {
		set[0], set[1] = make([]uint32, s.words), make([]uint32, s.words)
	}
	return s
}

// The words in a step, which takes some tens of microseconds.
const captureWords, distanceWords = 64, 1024

func (s *solver) step() (*table, error) {
	if s.pass == 0 {
		for end := min(s.word+captureWords, s.words); s.word < end; s.word++ {
			s.seed()
		}
	} else {
		for end := min(s.word+distanceWords, s.words); s.word < end; s.word++ {
			s.extend()
		}
	}
	if s.word < s.words {
		return nil, nil
	}
	if s.pass == s.lastPass || s.pass > 0 && !s.changed {
		return s.table, nil
	}
	s.lost, s.nextLost, s.notWon, s.nextNotWon = s.nextLost, s.lost, s.nextNotWon, s.notWon
	s.pass, s.word, s.changed = s.pass+1, 0, false
	return nil, nil
}

// fixedSlots is a word's placement of all slots but the last.
type fixedSlots struct {
	placement placement
	size      int
	squares   [MaxPieces]cdc.Square
	// free holds the squares left for the last slot: none if two slots collide.
	free uint32
}

func (s *solver) place(f *fixedSlots) {
	f.size = int(s.class.size) - 1
	f.placement, f.free = storedAt(s.word, f.size), ^uint32(0)
	for slot := range f.size {
		f.squares[slot] = cdc.Square(f.placement.square(slot, f.size))
		f.free &^= 1 << f.squares[slot]
	}
	if bits.OnesCount32(^f.free) < f.size {
		f.free = 0
	}
}

// seed is pass 0 for one word.
func (s *solver) seed() {
	var f fixedSlots
	s.place(&f)
	var canStep [2]uint32
	for rest := f.free; rest != 0; rest &= rest - 1 {
		last := rest & -rest
		f.squares[f.size] = cdc.Square(bitboard.First(last))
		occupied := ^f.free | last
		for slot, from := range f.squares[:f.size+1] {
			around := bitboard.Around(from)
			if around&^occupied != 0 {
				canStep[s.class.side(slot)] |= last
			}
			if s.class.cannons>>slot&1 != 0 {
				around = bitboard.Jumps(from, occupied)
			}
			if around&occupied != 0 {
				s.tryCaptures(&f.squares, slot, around, last)
			}
		}
	}
	for side := range 2 {
		stuck := f.free &^ canStep[side] &^ s.canCapture[side][s.word]
		s.nextLost[side][s.word], s.nextNotWon[side][s.word] = stuck, f.free
		s.record(side, stuck, lossIn(0))
	}
}

// tryCaptures notes what a slot gains by taking a piece within its reach.
func (s *solver) tryCaptures(squares *[MaxPieces]cdc.Square, slot int, reach, bit uint32) {
	side := s.class.side(slot)
	for victim, end := s.class.slots(1 - side); victim < end; victim++ {
		if reach>>squares[victim]&1 == 0 || (s.class.cannons>>slot|s.class.prey[slot]>>victim)&1 == 0 {
			continue
		}
		reply := s.afterCapture(squares, slot, victim)
		s.canCapture[side][s.word] |= bit
		if reply.Loses() {
			s.canWin[side][s.word] |= bit
		}
		if !reply.Wins() {
			s.canEscape[side][s.word] |= bit
		}
	}
}

func (s *solver) afterCapture(squares *[MaxPieces]cdc.Square, slot, victim int) Verdict {
	if s.smaller[victim] == nil {
		return lossIn(0)
	}
	var pieces [cdc.NumPieces]uint32
	for other, piece := range s.pieces[:s.class.size] {
		if other != slot && other != victim {
			pieces[piece] |= 1 << squares[other]
		}
	}
	pieces[s.pieces[slot]] |= 1 << squares[victim]
	return s.smaller[victim].lookUp(&pieces, s.pieces[victim].Color())
}

// extend is a later pass for one word.
func (s *solver) extend() {
	var f fixedSlots
	s.place(&f)
	for side := range 2 {
		lost, notWon := s.lost[side][s.word], s.notWon[side][s.word]
		if open := notWon &^ lost; open != 0 {
			toLost, toNotWon := s.stepsInto(&f, side)
			wins := open & (toLost | s.canWin[side][s.word])
			losses := open &^ (toNotWon | s.canEscape[side][s.word])
			s.record(side, wins, winIn(s.pass))
			s.record(side, losses, lossIn(s.pass))
			lost, notWon = lost|losses, notWon&^wins
		}
		s.nextLost[side][s.word], s.nextNotWon[side][s.word] = lost, notWon
	}
}

// stepsInto returns the positions of a word from which side can step to one
// that its opponent has lost, and to one that its opponent has not won. Neither
// set holds a collision, so a step onto a piece drops out by itself.
func (s *solver) stepsInto(f *fixedSlots, side int) (toLost, toNotWon uint32) {
	lost, notWon := s.lost[1-side], s.notWon[1-side]
	for slot, end := s.class.slots(side); slot < end; slot++ {
		if slot == f.size {
			return toLost | bitboard.Spread(lost[s.word]), toNotWon | bitboard.Spread(notWon[s.word])
		}
		from, shift := f.squares[slot], squareBits*(f.size-1-slot)
		for targets := bitboard.Around(from); targets != 0; targets &= targets - 1 {
			change := int(uint8(from)^bitboard.First(targets)) << shift
			word, mirror := s.word^change, uint32(0)
			if slot == 0 {
				word, mirror = (f.placement ^ placement(change)).stored(f.size)
			}
			toLost, toNotWon = toLost|mirrored(lost[word], mirror), toNotWon|mirrored(notWon[word], mirror)
		}
	}
	return toLost, toNotWon
}

// mirrored mirrors a bitboard. A step crosses at most one of the two axes.
func mirrored(set, mirror uint32) uint32 {
	if mirror == 0 {
		return set
	}
	if mirror == rankMirror {
		set = bits.Reverse32(set) // both ways; the files are put back below
	}
	set = set&0x55555555<<1 | set>>1&0x55555555
	return set&0x33333333<<2 | set>>2&0x33333333
}

func (s *solver) record(side int, set uint32, verdict Verdict) {
	for ; set != 0; set &= set - 1 {
		s.table.set((side*s.words+s.word)<<squareBits|bits.TrailingZeros32(set), verdict)
		s.changed = true
	}
}
