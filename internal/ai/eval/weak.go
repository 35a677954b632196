package eval

import (
	"darkchess/cdc"
	"darkchess/internal/chess/material"
)

// MarkWeak says which side of a face-up board is the baseline's. Such a board is judged by
// the networks of [Evaluator.LoadHope]. Networks treat both colours alike, so they must be told. A face-up
// board leaves their inputs for face-down pieces unused, and the mark is one of those: a pawn of the weak side.
func (b *Board) MarkWeak(side cdc.Color) {
	b.Hidden = material.Set(0).With(cdc.NewPiece(side, cdc.Pawn))
}

// Weak returns the side that [Board.MarkWeak] was given, or [cdc.NoColor].
func (b *Board) Weak() cdc.Color {
	switch {
	case b.Hidden == 0 || b.FaceDown != 0:
		return cdc.NoColor
	case b.Hidden.Side(cdc.Red) != 0:
		return cdc.Red
	}
	return cdc.Black
}

// LeadUnit returns the final lead, as a share of [cdc.FullMaterial], that an output of 1 stands for. Against
// a weak side that is all that the winner now has. It keeps nearly all, so each piece counts at its exact value.
func (b *Board) LeadUnit(winner cdc.Color) float32 {
	if b.Weak() != winner.Opponent() {
		return 1
	}
	return float32(b.Living.Value(winner)) / cdc.FullMaterial
}
