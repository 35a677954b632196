package eval

import (
	"golang.org/x/sys/cpu"

	"darkchess/cdc"
)

var hasAVX2 = cpu.X86.HasAVX2

// seeAVX2 is the loop of [sight.see].
//
//go:noescape
func seeAVX2(sum, start, more, pairs *row, observer *kindLinks, from *wayLinks, squares *[cdc.NumSquares]cdc.Piece, others uint32)

// updateAVX2 is the loop of [Evaluator.Update], and in the same pass [sight.look] for the piece that moved.
// It prefetches the verdict that will be needed next.
//
//go:noescape
func updateAVX2(after, before *Sums, squares *[cdc.NumSquares]cdc.Piece, others uint32, pairs *row, mover, victim *kindLinks, from, to *wayLinks, moved, start *row, next *verdict)

// forecastAVX2 is [pieceNetwork.sumUp], [MixingPass.Run] and [Prospect.set] in one.
//
//go:noescape
func forecastAVX2(mover, other *Prospect, sums *Sums, squares *[cdc.NumSquares]cdc.Piece, faceUp uint32, last *outputs, v *verdict,
	mix *[Traits][Mixed]float32, quietMix *[Mixed]float32, final *[HeadGains][Mixed]float32, quiet float32)

// headsAVX2 is [vector.Combine] for the material network. It skips the units that are zero, as most are.
//
//go:noescape
func headsAVX2(heads *[NumHeads]float32, weights *[Hidden][NumHeads]float32, units *[Hidden]float32)

// outputAVX2 is the loop of [policyNetwork.output].
//
//go:noescape
func outputAVX2(sum, weights *row) int32

type kernelConstants struct{ traitScale, maxLogit, perLogit, sigmoidSteps, one float32 } //nolint:unused // as below

var constants = kernelConstants{traitScale, MaxLogit, 1.0 / MaxLogit, sigmoidSteps, 1} //nolint:unused // the assembly reads them
