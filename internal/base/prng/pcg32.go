package prng

import "math/bits"

const (
	pcg32Multiplier = 6364136223846793005
	// pcg32Stream is the stream of the reference's demo, so that seed 42 gives
	// the published sequence.
	pcg32Stream = 54
)

// pcg32 is O'Neill's PCG XSH-RR 64/32.
type pcg32 struct{ state, increment uint64 }

func newPCG32(seed, stream uint64) *pcg32 {
	increment := stream<<1 | 1
	return &pcg32{(increment+seed)*pcg32Multiplier + increment, increment}
}

func (g *pcg32) Fill(block []uint32) {
	state, increment := g.state, g.increment
	for i := range block {
		block[i] = bits.RotateLeft32(uint32((state>>18^state)>>27), -int(state>>59))
		state = state*pcg32Multiplier + increment
	}
	g.state = state
}
