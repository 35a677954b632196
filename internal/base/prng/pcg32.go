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

// Fill steps two states in turn, two places at a time, so that neither waits for the other's multiplication.
func (g *pcg32) Fill(block []uint32) {
	const twice = pcg32Multiplier * pcg32Multiplier % (1 << 64)
	even, odd, increment := g.state, g.state*pcg32Multiplier+g.increment, g.increment*(pcg32Multiplier+1)
	for ; len(block) >= 2; block = block[2:] {
		block[0], block[1] = pcg32Output(even), pcg32Output(odd)
		even, odd = even*twice+increment, odd*twice+increment
	}
	if g.state = even; len(block) == 1 {
		block[0], g.state = pcg32Output(even), odd
	}
}

func pcg32Output(state uint64) uint32 {
	return bits.RotateLeft32(uint32((state>>18^state)>>27), -int(state>>59))
}
