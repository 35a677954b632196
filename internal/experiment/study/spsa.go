package study

import (
	"math"
	"slices"

	"darkchess/internal/base/prng"
	"darkchess/internal/base/repeatable"
)

// The decays are Spall's usual exponents. Sizes are in units of a parameter's range.
const (
	stepDecay  = 0.602
	probeDecay = 0.101
	// A probe must be wide, since a few games tell near settings apart by luck alone.
	firstProbe = 0.2
	firstStep  = 0.06
)

// spsa climbs a noisy function on the unit cube by simultaneous perturbation
// stochastic approximation: each iteration compares two opposite probes, which
// differ in every coordinate, and steps towards the better.
type spsa struct {
	iterations int
	random     *prng.Stream
	point      []float64
	// path holds the point after each iteration.
	path      [][]float64
	direction []float64
	// squares sums the squared gains, to make the step independent of their unit.
	squares float64
}

func newSPSA(start []float64, iterations int, seed uint64) *spsa {
	return &spsa{
		iterations: iterations,
		random:     prng.Seeded(seed),
		point:      slices.Clone(start),
		direction:  make([]float64, len(start)),
	}
}

// probes begins an iteration and returns the two points to compare.
func (s *spsa) probes() (plus, minus []float64) {
	width := firstProbe * decay(1/float64(len(s.path)+1), probeDecay)
	for i, x := range s.point {
		s.direction[i] = float64(2*s.random.IntN(2) - 1)
		plus = append(plus, moved(x, width, s.direction[i]))
		minus = append(minus, moved(x, -width, s.direction[i]))
	}
	return plus, minus
}

// update ends an iteration, given the value at plus less the value at minus.
func (s *spsa) update(gain float64) {
	done := float64(len(s.path) + 1)
	s.squares += float64(gain * gain)
	if s.squares > 0 {
		stability := float64(s.iterations) / 10
		step := firstStep * decay((stability+1)/(stability+done), stepDecay-probeDecay) * gain / math.Sqrt(s.squares/done)
		for i, x := range s.point {
			s.point[i] = moved(x, step, s.direction[i])
		}
	}
	s.path = append(s.path, slices.Clone(s.point))
}

// result averages the second half of the path, which is steadier than its end.
func (s *spsa) result() []float64 {
	tail := s.path[len(s.path)/2:]
	mean := make([]float64, len(s.point))
	for _, point := range tail {
		for i, x := range point {
			mean[i] += x / float64(len(tail))
		}
	}
	return mean
}

// moved stays in the unit interval. The conversion forbids a fused
// multiply-add, so that a run resumes with the same probes on any processor.
func moved(x, distance, direction float64) float64 {
	return min(max(x+float64(distance*direction), 0), 1)
}

func decay(base, exponent float64) float64 {
	return repeatable.Exp(float64(exponent * repeatable.Log(base)))
}
