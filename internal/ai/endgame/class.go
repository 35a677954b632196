// Package endgame solves endings of few pieces by retrograde analysis.
//
// A table holds, for every placement, who wins and in how many plies the next
// capture falls. With that distance the limit of quiet plies is exact.
// Repetition needs no place in it: a winner who shortens the distance with
// every move never meets a position twice.
package endgame

import (
	"fmt"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/chess/material"
)

// MaxPieces is the size of the largest ending that can be solved.
const MaxPieces = 5

// class is all that matters about a material: who takes whom. KG against m
// plays just as MR against n does, so they share a table.
//
// Its pieces are called slots. Side 0 has the first ones, and at least as many
// as side 1.
type class struct {
	size, firstSide uint8
	cannons         uint8            // a bit for each slot
	prey            [MaxPieces]uint8 // the slots that each takes by a step
}

func (c class) side(slot int) int {
	if slot < int(c.firstSide) {
		return 0
	}
	return 1
}

// slots returns the range of a side's slots.
func (c class) slots(side int) (first, end int) {
	if side == 0 {
		return 0, int(c.firstSide)
	}
	return int(c.firstSide), int(c.size)
}

// name is unique to the class, and orders the arrangements of one material.
func (c class) name() string {
	return fmt.Sprintf("%dv%d-%02x-%x", c.firstSide, c.size-c.firstSide, c.cannons, c.prey[:c.size])
}

func (c class) less(other class) bool {
	if c.cannons != other.cannons {
		return c.cannons < other.cannons
	}
	return slices.Compare(c.prey[:], other.prey[:]) < 0
}

// casting says which piece of a material plays each slot of its class.
type casting struct {
	class  class
	pieces [MaxPieces]cdc.Piece
}

func newCasting(pieces []cdc.Piece) casting {
	c := casting{class: class{size: uint8(len(pieces))}}
	for slot, piece := range pieces {
		c.pieces[slot] = piece
		if piece.Color() == pieces[0].Color() {
			c.class.firstSide++
		}
		if piece.Kind() == cdc.Cannon {
			c.class.cannons |= 1 << slot
		}
		for victimSlot, victim := range pieces {
			if victim.Color() != piece.Color() && piece.Kind().Takes(victim.Kind()) {
				c.class.prey[slot] |= 1 << victimSlot
			}
		}
	}
	return c
}

// cast finds a material's class: the least among all orders of its pieces.
// The material must be an ending.
func cast(living material.Set) casting {
	var best casting
	permute(living.Pieces(), 0, func(pieces []cdc.Piece) {
		first := slices.IndexFunc(pieces, func(p cdc.Piece) bool { return p.Color() != pieces[0].Color() })
		grouped := !slices.ContainsFunc(pieces[first:], func(p cdc.Piece) bool { return p.Color() == pieces[0].Color() })
		if !grouped || 2*first < len(pieces) {
			return
		}
		if c := newCasting(pieces); best.class.size == 0 || c.class.less(best.class) {
			best = c
		}
	})
	return best
}

func permute(pieces []cdc.Piece, settled int, visit func([]cdc.Piece)) {
	if settled == len(pieces) {
		visit(pieces)
	}
	for i := settled; i < len(pieces); i++ {
		pieces[settled], pieces[i] = pieces[i], pieces[settled]
		permute(pieces, settled+1, visit)
		pieces[settled], pieces[i] = pieces[i], pieces[settled]
	}
}

// isEnding reports whether both sides have a piece.
func isEnding(living material.Set) bool {
	return living.Value(cdc.Red) > 0 && living.Value(cdc.Black) > 0
}

// Endings lists the materials of a given size that captures can leave of living.
func Endings(living material.Set, size int) []material.Set {
	var (
		found  []material.Set
		extend func(chosen material.Set, first cdc.Piece)
	)
	extend = func(chosen material.Set, first cdc.Piece) {
		if chosen.Len() == size {
			if isEnding(chosen) {
				found = append(found, chosen)
			}
			return
		}
		for piece := first; piece < cdc.NumPieces; piece++ {
			if chosen.Count(piece) < living.Count(piece) {
				extend(chosen.With(piece), piece)
			}
		}
	}
	extend(0, 0)
	return found
}
