package eval

import (
	"golang.org/x/sys/cpu"

	"darkchess/cdc"
)

var hasAVX2 = cpu.X86.HasAVX2

// updateAVX2 is the loop of [Evaluator.Update].
//
//go:noescape
func updateAVX2(after, before *Sums, squares *[cdc.NumSquares]cdc.Piece, others uint32,
	pairs *row, mover, victim *kindLinks, from, to *wayLinks, start, own *row)

// situationAVX2 is the loop of [phase.situation].
//
//go:noescape
func situationAVX2(sums *Sums, squares *[cdc.NumSquares]cdc.Piece, occupied uint32, last *outputs, gain *gains) int32

// sumRowsAVX2 is the loop of [SumRows].
//
//go:noescape
func sumRowsAVX2(sum *[Hidden]float32, rows []*[Hidden]float32)
