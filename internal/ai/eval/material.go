package eval

import (
	"math/bits"

	"darkchess/cdc"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/material"
)

// The material network's inputs: one that is always on, one for each living piece,
// for each living kind one that says what threatens it, and one for each face-down piece.
const (
	dangers      = 4 * 2
	firstLiving  = 1
	firstDangers = firstLiving + cdc.NumSquares
	firstHidden  = firstDangers + cdc.NumPieces*dangers
	// NumInputs is their number.
	NumInputs = firstHidden + cdc.NumSquares
)

// MaterialPass is the material network at work on one board.
type MaterialPass struct {
	Units [Hidden]float32
	Heads [NumHeads]float32
	// Inputs are those that are on, as the starts of their rows in [Networks.Inputs].
	Inputs []int32
}

// Run fills in the pass for a board.
func (m *MaterialPass) Run(n *Networks, b *Board) {
	m.Inputs, m.Units, m.Heads = appendInputs(m.Inputs[:0], b), [Hidden]float32{}, n.HeadBias
	vector.Gather(m.Units[:], Flat(&n.Inputs), m.Inputs)
	vector.Mask(m.Units[:], m.Units[:])
	if hasAVX2 {
		headsAVX2(&m.Heads, &n.Heads, &m.Units)
	} else {
		vector.Combine(m.Heads[:], Flat(&n.Heads), m.Units[:])
	}
}

func appendInputs(starts []int32, b *Board) []int32 {
	living, hidden := b.Living, b.Hidden
	if b.Turn == cdc.Black {
		living, hidden = living.Swapped(), hidden.Swapped()
	}
	add := func(input int) { starts = append(starts, int32(input*Hidden)) }
	add(0)
	for rest := uint32(living); rest != 0; rest &= rest - 1 {
		add(firstLiving + bits.TrailingZeros32(rest))
	}
	for piece := range cdc.Piece(cdc.NumPieces) {
		if rivals := &rivalsOf[piece]; living&rivals.own != 0 {
			// None, one, two or more can hunt it unpunished; and an equal could be traded for it, or not.
			add(firstDangers + int(piece)*dangers + 2*min((living&rivals.hunters).Len(), 3) + min((living&rivals.equals).Len(), 1))
		}
	}
	for rest := uint32(hidden); rest != 0; rest &= rest - 1 {
		add(firstHidden + bits.TrailingZeros32(rest))
	}
	return starts
}

// rivalsOf holds each piece's own bits in a set, and those of the enemies that can take it.
var rivalsOf = func() (table [cdc.NumPieces]struct{ own, hunters, equals material.Set }) {
	for bit, other := range pieceOfBit {
		for piece := range cdc.Piece(cdc.NumPieces) {
			switch rivals := &table[piece]; {
			case other == piece:
				rivals.own |= 1 << bit
			case other.Color() == piece.Color():
			case other.Kind() == piece.Kind():
				rivals.equals |= 1 << bit
			case other.Kind().Takes(piece.Kind()):
				rivals.hunters |= 1 << bit
			}
		}
	}
	return table
}()

// pieceOfBit names the bits of a [material.Set].
var pieceOfBit = [cdc.NumSquares]cdc.Piece((^material.Set(0)).Pieces())
