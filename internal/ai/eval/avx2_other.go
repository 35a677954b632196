//go:build !amd64

package eval

import "darkchess/cdc"

const (
	hasAVX2 = false
	noAVX2  = "eval: no AVX2 on this processor"
)

func seeAVX2(_, _, _ *row, _ *kindLinks, _ *wayLinks, _ *[cdc.NumSquares]cdc.Piece, _ uint32) {
	panic(noAVX2)
}

func updateAVX2(_, _ *Sums, _ *[cdc.NumSquares]cdc.Piece, _ uint32, _ *row, _, _ *kindLinks, _, _ *wayLinks) {
	panic(noAVX2)
}

func sumUpAVX2(*[Traits]float32, *Sums, *[cdc.NumSquares]cdc.Piece, uint32, *outputs, *gains, float32) int32 {
	panic(noAVX2)
}

func outputAVX2(_, _ *row) int32 { panic(noAVX2) }
