package randtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"darkchess/internal/base/prng"
)

// spoiled is a good generator with a fault applied to each block.
type spoiled struct {
	random *rand.Rand
	fault  func(block []uint32, i int)
}

func (s spoiled) Fill(block []uint32) {
	for i := range block {
		block[i] = s.random.Uint32()
		s.fault(block, i)
	}
}

func withFault(bits int, fault func(block []uint32, i int)) prng.Generator {
	return prng.Generator{Bits: bits, New: func(seed uint64) prng.Source {
		return spoiled{rand.New(rand.NewPCG(seed, 1)), fault}
	}}
}

func failures(t *testing.T, g prng.Generator) (names []string) {
	t.Helper()
	for _, result := range Run(g, 1, 1<<19) {
		t.Logf("%s: p = %.3g", result.Name, result.P)
		if !(0 <= result.P && result.P <= 1) {
			t.Errorf("%s: p = %v", result.Name, result.P)
		}
		if result.P < 1e-6 {
			names = append(names, result.Name)
		}
	}
	return names
}

func TestFaultsFailTheirOwnTests(t *testing.T) {
	for name, c := range map[string]struct {
		bits  int
		fault func(block []uint32, i int)
		want  []string
	}{
		"31 good bits": {31, func(b []uint32, i int) { b[i] &^= 1 }, nil},
		"biased bit 24": {32, func(b []uint32, i int) {
			if i%16 == 0 {
				b[i] |= 1 << 24
			}
		}, []string{"high bits"}},
		"stuck bit 0":        {32, func(b []uint32, i int) { b[i] |= 1 }, []string{"low bits"}},
		"echoed top bit":     {32, func(b []uint32, i int) { b[i] = b[i]&^(1<<31) | b[i-i%2]&(1<<31) }, []string{"serial pairs"}},
		"counter in the low": {32, func(b []uint32, i int) { b[i] = b[i]&^0xff | uint32(i&0xff) }, []string{"low bits"}},
		"sum of earlier outputs": {32, func(b []uint32, i int) {
			if i >= 55 {
				b[i] = b[i-24] + b[i-55]
			}
		}, []string{"birthday spacings"}},
		"constant": {32, func(b []uint32, i int) { b[i] = 7 }, []string{"high bits", "low bits", "serial pairs", "birthday spacings"}},
	} {
		t.Run(name, func(t *testing.T) {
			if got := failures(t, withFault(c.bits, c.fault)); !slices.Equal(got, c.want) {
				t.Errorf("fails %q, want %q", got, c.want)
			}
		})
	}
}

func TestOnlyTheAdditiveGeneratorsFail(t *testing.T) {
	want := map[string][]string{"libc": {"birthday spacings"}, "stdlib": {"birthday spacings"}}
	for _, g := range prng.Generators() {
		t.Run(g.Name, func(t *testing.T) {
			if got := failures(t, g); !slices.Equal(got, want[g.Name]) {
				t.Errorf("fails %q, want %q", got, want[g.Name])
			}
		})
	}
}

func TestGoodGeneratorHasUniformPValues(t *testing.T) {
	const seeds = 100
	good := withFault(32, func([]uint32, int) {})
	values := map[string][]float64{}
	for seed := range uint64(seeds) {
		for _, result := range Run(good, seed, 0) {
			values[result.Name] = append(values[result.Name], result.P)
		}
	}
	critical := 1.95 / math.Sqrt(seeds) // Kolmogorov's test at 0.1%
	for name, ps := range values {
		slices.Sort(ps)
		distance := 0.0
		for i, p := range ps {
			distance = max(distance, p-float64(i)/seeds, float64(i+1)/seeds-p)
		}
		if distance > critical {
			t.Errorf("%s: p-values are %.3f from uniform, want at most %.3f", name, distance, critical)
		}
	}
}
