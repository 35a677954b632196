package study

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
)

func TestSPSAFindsANoisyOptimum(t *testing.T) {
	const iterations = 1500
	optimum, start := []float64{0.7, 0.25, 0.5}, []float64{0.1, 0.9, 0}
	for seed := range uint64(10) {
		noise := rand.New(rand.NewPCG(seed, 0))
		// The noise exceeds the whole loss from missing the optimum by 0.3.
		value := func(point []float64) float64 {
			distance := floats.Distance(point, optimum, 2)
			return 0.1*noise.NormFloat64() - distance*distance
		}
		optimiser := newSPSA(start, iterations, seed)
		for range iterations {
			plus, minus := optimiser.probes()
			if both := slices.Concat(plus, minus); slices.Min(both) < 0 || slices.Max(both) > 1 {
				t.Fatalf("the probes %v leave the range", both)
			}
			optimiser.update(value(plus) - value(minus))
		}
		if got := optimiser.result(); floats.Distance(got, optimum, 2) > 0.06 {
			t.Errorf("seed %d: got %.3f, want %v", seed, got, optimum)
		}
	}
}

func TestSPSAStaysPutWhenProbesTie(t *testing.T) {
	optimiser := newSPSA([]float64{0.25}, 1, 1)
	optimiser.probes()
	optimiser.update(0)
	if got := optimiser.result(); got[0] != 0.25 {
		t.Errorf("got %v", got)
	}
}
