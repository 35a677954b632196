package eval

import (
	"golang.org/x/sys/cpu"

	"darkchess/cdc"
)

var hasAVX2 = cpu.X86.HasAVX2

// seeAVX2 is the loop of [sight.see].
//
//go:noescape
func seeAVX2(sum, start, pairs *row, observer *kindLinks, from *wayLinks, squares *[cdc.NumSquares]cdc.Piece, others uint32)

// updateAVX2 is the loop of [Evaluator.Update].
//
//go:noescape
func updateAVX2(after, before *Sums, squares *[cdc.NumSquares]cdc.Piece, others uint32, pairs *row, mover, victim *kindLinks, from, to *wayLinks)

// sumUpAVX2 is the loops of [pieceNetwork.sumUp].
//
//go:noescape
func sumUpAVX2(traits *[Traits]float32, sums *Sums, squares *[cdc.NumSquares]cdc.Piece, faceUp uint32, last *outputs, gain *gains, scale float32) int32

// outputAVX2 is the loop of [policyNetwork.output].
//
//go:noescape
func outputAVX2(sum, weights *row) int32
