package eval

import "darkchess/cdc"

const format1Magic = "darkchess weights 1\n"

// format1 is one phase of the first format: narrower, with no second layer and no policy.
type format1 struct {
	pairs     [cdc.NumKinds][cdc.NumPieces][NumOffsets][16]float32
	squares   [cdc.NumKinds][NumPlaces][16]float32
	turn, out [2][cdc.NumKinds][16]float32
	inputs    [firstHidden][64]float32
	heads     [HeadGains + cdc.NumPieces][64]float32
	headBias  [HeadGains + cdc.NumPieces]float32
	quiet     [NumQuietStages]float32
	covers    [cdc.NumKinds][NumOffsets][16]float32
	pool      [cdc.NumSquares][64]float32
}

// embedIn fills part of zeroed networks, which then judge as these did.
func (f *format1) embedIn(n *Networks) {
	for kind := range cdc.NumKinds {
		for offset := range NumOffsets {
			if offset == PoolOffset {
				continue // never used, and so never trained
			}
			for other := range cdc.NumPieces {
				copy(n.Pairs[kind][other][offset][:], f.pairs[kind][other][offset][:])
			}
			copy(n.Pairs[kind][CoveredPiece][offset][:], f.covers[kind][offset][:])
		}
		for place := range NumPlaces {
			copy(n.Squares[kind][place][:], f.squares[kind][place][:])
		}
		for waits := range 2 {
			copy(n.Turn[waits][kind][:], f.turn[waits][kind][:])
			copy(n.Out[waits][kind][:], f.out[waits][kind][:])
		}
	}
	for input, row := range append(f.inputs[:], f.pool[:]...) {
		copy(n.Inputs[input][:], row[:])
	}
	for head, row := range f.heads {
		for unit, weight := range row {
			n.Heads[unit][head] = weight
		}
	}
	copy(n.HeadBias[:], f.headBias[:])
	n.Quiet = f.quiet
}
