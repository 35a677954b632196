// Package randtest runs a few statistical tests on a random number generator.
// They expose gross faults and additive structure; passing them proves little.
package randtest

import (
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"darkchess/internal/base/prng"
)

// MinNumbers is the fewest numbers on which the tests' approximations hold.
const MinNumbers = 1 << 16

// blockSize is how many numbers a test sees at once. It is also the number of
// birthdays in a year, so it must exceed the lags that are to be found.
const blockSize = 2048

// Result is the outcome of one test.
type Result struct {
	Name string `json:"name"`
	// P is two-sided, so output that is too even fails as well. It is uniform
	// on [0, 1] for a good generator, and tiny for one that fails.
	P float64 `json:"p"`
}

// test gathers evidence from blocks of numbers whose random bits are the high ones.
type test interface {
	observe(block []uint32)
	p() float64
}

// Run applies every test to the first numbers outputs of g. The count is
// raised to [MinNumbers] and rounded up to whole blocks.
func Run(g prng.Generator, seed uint64, numbers int) []Result {
	unused := 32 - g.Bits
	tests := []struct {
		name string
		test
	}{
		{"high bits", &frequencies{span: 1, cell: func(x []uint32) uint8 { return uint8(x[0] >> 24) }}},
		{"low bits", &frequencies{span: 1, cell: func(x []uint32) uint8 { return uint8(x[0] >> unused) }}},
		{"serial pairs", &frequencies{span: 2, cell: func(x []uint32) uint8 { return uint8(x[0]>>28<<4 | x[1]>>28) }}},
		{"birthday spacings", new(birthdays)},
	}
	source, block := g.New(seed), make([]uint32, blockSize)
	for left := max(numbers, MinNumbers); left > 0; left -= blockSize {
		source.Fill(block)
		for _, t := range tests {
			t.observe(block)
		}
	}
	results := make([]Result, len(tests))
	for i, t := range tests {
		results[i] = Result{t.name, t.p()}
	}
	return results
}

// frequencies is Pearson's test that a byte, taken from each run of span
// numbers, has all its values equally often.
type frequencies struct {
	span   int
	cell   func(run []uint32) uint8
	counts [256]float64
}

func (f *frequencies) observe(block []uint32) {
	for run := range slices.Chunk(block, f.span) {
		f.counts[f.cell(run)]++
	}
}

func (f *frequencies) p() float64 {
	expected := slices.Repeat([]float64{stat.Mean(f.counts[:], nil)}, len(f.counts))
	statistic := stat.ChiSquare(f.counts[:], expected)
	law := distuv.ChiSquared{K: float64(len(f.counts) - 1)}
	return 2 * min(law.CDF(statistic), law.Survival(statistic))
}
