package randtest

import (
	"slices"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"
)

const (
	// dayBits is the most that every generator supplies.
	dayBits = 31
	// repeatsPerYear is the Poisson mean, birthdays³ / (4·days).
	repeatsPerYear = float64(blockSize*blockSize*blockSize) / (4 << dayBits)
)

// birthdays is Marsaglia's birthday spacings test. It reads a block as the
// birthdays in one long year, sorts them, and counts repeats among the gaps.
// A generator that adds earlier outputs makes equal gaps far too often.
type birthdays struct{ years, repeats float64 }

func (b *birthdays) observe(block []uint32) {
	var days, gaps [blockSize]uint32
	for i, number := range block {
		days[i] = number >> (32 - dayBits)
	}
	slices.Sort(days[:])
	previous := days[blockSize-1] - 1<<dayBits // the year is a circle
	for i, day := range days {
		gaps[i], previous = day-previous, day
	}
	slices.Sort(gaps[:])
	b.repeats += float64(blockSize - len(slices.Compact(gaps[:])))
	b.years++
}

// p gives each tail half of the observed count's own probability, which keeps
// the p-values of a discrete count close to uniform.
func (b *birthdays) p() float64 {
	law := distuv.Poisson{Lambda: b.years * repeatsPerYear}
	half := law.Prob(b.repeats) / 2
	// Poisson.Survival is 1 - CDF, which rounds a far tail to zero.
	more := mathext.GammaIncReg(b.repeats+1, law.Lambda)
	return 2 * min(law.CDF(b.repeats-1)+half, more+half)
}
