package prng

import "golang.org/x/exp/rand" //nolint:staticcheck // Deprecated upstream, but it is the generator under study.

// pcg64 is PCG XSL-RR 128/64. It keeps the high half of each output.
type pcg64 struct{ source rand.PCGSource }

func newPCG64(seed uint64) *pcg64 {
	g := new(pcg64)
	g.source.Seed(seed)
	return g
}

func (g *pcg64) Fill(block []uint32) {
	for i := range block {
		block[i] = uint32(g.source.Uint64() >> 32)
	}
}
