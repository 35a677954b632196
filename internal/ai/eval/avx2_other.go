//go:build !amd64

package eval

import "darkchess/cdc"

const (
	hasAVX2 = false
	noAVX2  = "eval: no AVX2 on this processor"
)

func seeAVX2(_, _, _, _ *row, _ *kindLinks, _ *wayLinks, _ *[cdc.NumSquares]cdc.Piece, _ uint32) {
	panic(noAVX2)
}

func updateAVX2(_, _ *Sums, _ *[cdc.NumSquares]cdc.Piece, _ uint32, _ *row, _, _ *kindLinks, _, _ *wayLinks, _, _ *row, _ *verdict) {
	panic(noAVX2)
}

func forecastAVX2(_, _ *Prospect, _ *Sums, _ *[cdc.NumSquares]cdc.Piece, _ uint32, _ *outputs, _ *verdict,
	_ *[Traits][Mixed]float32, _ *[Mixed]float32, _ *[HeadGains][Mixed]float32, _ float32) {
	panic(noAVX2)
}

func headsAVX2(*[NumHeads]float32, *[Hidden][NumHeads]float32, *[Hidden]float32) { panic(noAVX2) }

func outputAVX2(_, _ *row) int32 { panic(noAVX2) }
