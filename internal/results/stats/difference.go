package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Difference is the mean of paired differences between two settings. Its
// interval, its p-value and its power all come from one test: Student's, with
// room for a result not yet seen that is as large as the larger differences
// and has the other sign. For equal differences that is the sign test.
//
// [Sample.Estimate] leaves room out to the ends of the scale instead, which
// would swamp the difference between settings that play nearly the same games.
type Difference struct {
	// Of the observations, unequal gave the two settings different scores.
	observations        float64
	unequal             int
	mean, standardError float64
	// swing is the mean distance of a difference from the mean, weighted by its
	// square, so that the many pairs in which the settings agree do not dilute it.
	swing float64
}

// Subtract returns the mean of a[i] - b[i].
func Subtract(a, b []float64) Difference {
	return subtract(a, b, slices.Repeat([]float64{1}, len(a)))
}

// Less is [Subtract] with each cluster as one observation. The other's clusters have the same sizes.
func (c Clusters) Less(other Clusters) Difference { return subtract(c.sums, other.sums, c.sizes) }

// subtract takes the sums of clusters.
func subtract(a, b, sizes []float64) Difference {
	differences, unequal := make([]float64, len(a)), 0
	for i := range a {
		if d := a[i] - b[i]; math.Abs(d) > grain*sizes[i] {
			differences[i] = d
			unequal++
		}
	}
	s, total := across(differences, sizes), floats.Sum(sizes)
	result := Difference{observations: s.n, unequal: unequal, mean: s.mean, standardError: s.standardError()}
	for i, d := range differences {
		if distance := math.Abs(d-sizes[i]*s.mean) * s.n / total; s.squares > 0 {
			result.swing += distance * distance * distance / s.squares
		}
	}
	return result
}

// Discounted is as [Sample.Discounted].
func (d Difference) Discounted(part float64) Difference {
	d.standardError *= math.Sqrt(max(1, d.observations-1) / max(1, d.observations*part-1))
	d.observations, d.unequal = d.observations*part, int(math.Round(float64(d.unequal)*part))
	return d
}

// RecoverDifference rebuilds a difference from what Student's test alone could
// detect in it. The standard deviation stands in for the swing, which is lost.
func RecoverDifference(pairs int, mean, detectable float64) Difference {
	n := float64(pairs)
	t := student(n)
	standardError := detectable / (t.Quantile(1-Significance/2) + t.Quantile(power))
	if detectable == 0 {
		return Difference{observations: n, mean: mean}
	}
	return Difference{n, pairs, mean, standardError, standardError * math.Sqrt(n)}
}

// Unequal returns the number of observations in which the two scores differed.
func (d Difference) Unequal() int { return d.unequal }

// signsP is the chance that fair coins would give all the unequal pairs one sign.
func (d Difference) signsP() float64 { return math.Ldexp(2, -d.unequal) }

// unseenDistance is how far the result not yet seen lies from the mean.
func (d Difference) unseenDistance() float64 { return math.Abs(d.mean) + math.Hypot(d.mean, d.swing) }

// Estimate returns the mean with its interval, for differences within ±limit.
// It is unbounded until six observations differ: fewer say too little of how large a difference gets.
func (d Difference) Estimate(limit float64) Estimate {
	margin := math.Inf(1)
	if d.signsP() < Significance {
		margin = max(criticalT(d.observations)*d.standardError, unseenChance(Significance/2, d.observations)*d.unseenDistance())
	}
	return within(d.mean, margin, margin, -limit, limit)
}

// P returns the two-sided p-value of a true difference of zero. It is under
// [Significance] exactly when the interval misses zero.
func (d Difference) P() float64 {
	if d.mean == 0 {
		return 1
	}
	size := math.Abs(d.mean)
	unseen := math.Pow(1-size/d.unseenDistance(), d.observations)
	return min(1, max(d.signsP(), 2*unseen, 2*studentTail(size, d.standardError, d.observations)))
}

// Detectable returns the true difference that the test, as one of some
// comparisons, finds four times in five on a sample like this one. It returns
// 0, for unknown, if too few pairs differ or all gave the same difference.
func (d Difference) Detectable(comparisons int) float64 {
	tail := Significance / 2 / float64(comparisons)
	unseen := unseenChance(tail, d.observations)
	if d.signsP() >= Significance || unseen >= 0.5 || d.standardError == 0 {
		return 0
	}
	// The least mean that passes both halves of the test.
	t, odds := student(d.observations), (1-unseen)/unseen
	critical := max(t.Quantile(1-tail)*d.standardError, d.swing/math.Sqrt(odds*odds-1))
	return critical + t.Quantile(power)*d.standardError
}
