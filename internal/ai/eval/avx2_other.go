//go:build !amd64

package eval

import "darkchess/cdc"

const hasAVX2 = false

func updateAVX2(_, _ *Sums, _ *[cdc.NumSquares]cdc.Piece, _ uint32, _ *row, _, _ *kindLinks, _, _ *wayLinks, _, _ *row) {
	panic("eval: no AVX2 on this processor")
}

func situationAVX2(*Sums, *[cdc.NumSquares]cdc.Piece, uint32, *outputs, *gains) int32 {
	panic("eval: no AVX2 on this processor")
}

func sumRowsAVX2(*[Hidden]float32, []*[Hidden]float32) { panic("eval: no AVX2 on this processor") }
