package study

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"darkchess/internal/experiment/match"
	"darkchess/internal/results/summary"
)

const (
	significance = 0.05
	power        = 0.8
)

// A contrast is the indexes of two settings, the lower first.
type contrast [2]int

func between(a, b int) contrast { return contrast{min(a, b), max(a, b)} }

// against compares each of n settings with one that was named beforehand.
func against(reference, n int) []contrast {
	var family []contrast
	for i := range n {
		if i != reference {
			family = append(family, between(i, reference))
		}
	}
	return family
}

// everyTwo is the family to use when the results decide what is compared, as
// they do when the reference is the best setting.
func everyTwo(n int) []contrast {
	var family []contrast
	for b := range n {
		for a := range b {
			family = append(family, contrast{a, b})
		}
	}
	return family
}

// A comparison is a family of paired tests, adjusted so that the chance of any
// false claim among them is at most the significance.
type comparison struct {
	tallies []match.Tally
	p       map[contrast]float64
	// detectable is the true difference that even the noisiest test would find
	// with the stated power, or 0 if the games are too few or too alike to say.
	detectable float64
}

func compare(tallies []match.Tally, family []contrast) comparison {
	c := comparison{tallies: tallies, p: make(map[contrast]float64, len(family))}
	differences := make([]float64, len(tallies[0].PairScores))
	for _, two := range family {
		for i := range differences {
			differences[i] = tallies[two[0]].PairScores[i].Score - tallies[two[1]].PairScores[i].Score
		}
		c.p[two] = pairedP(differences)
		if len(differences) > 1 {
			t := student(len(differences))
			margin := t.Quantile(1-significance/2/float64(len(family))) + t.Quantile(power)
			c.detectable = max(c.detectable, margin*standardError(differences))
		}
	}
	holm(c.p)
	c.detectable = c.possible(c.detectable)
	return c
}

// possible returns 0, for unknown, in place of a difference that no two scores can have.
func (c comparison) possible(difference float64) float64 {
	if difference > c.tallies[0].MaxScore() {
		return 0
	}
	return difference
}

// pairedP is Student's two-sided test that the differences have mean zero. It
// never goes below the chance that fair coins would all have given the same
// sign, which keeps a few equal differences from looking certain.
func pairedP(differences []float64) float64 {
	unequal := 0
	for _, d := range differences {
		if d != 0 {
			unequal++
		}
	}
	if unequal < 2 {
		return 1
	}
	p := math.Ldexp(2, -unequal)
	if se := standardError(differences); se > 0 {
		p = max(p, 2*student(len(differences)).CDF(-math.Abs(stat.Mean(differences, nil))/se))
	}
	return p
}

// holm adjusts p-values in place by Holm's step-down method (1979).
func holm(p map[contrast]float64) {
	order := slices.SortedFunc(maps.Keys(p), func(a, b contrast) int { return cmp.Compare(p[a], p[b]) })
	floor := 0.0
	for rank, two := range order {
		floor = max(floor, min(1, float64(len(order)-rank)*p[two]))
		p[two] = floor
	}
}

func student(n int) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: float64(n - 1)} }

func standardError(x []float64) float64 {
	return math.Sqrt(max(0, stat.Variance(x, nil)) / float64(len(x)))
}

func (c comparison) smallestP() float64 { return slices.Min(slices.Collect(maps.Values(c.p))) }

// difference returns setting a's score less b's.
func (c comparison) difference(a, b int) summary.Difference {
	if a == b {
		return summary.Difference{P: 1}
	}
	sample, p := c.tallies[a].Minus(&c.tallies[b]), c.p[between(a, b)]
	return summary.Difference{
		Estimate:    sample.Estimate(-c.tallies[0].MaxScore(), c.tallies[0].MaxScore()),
		P:           p,
		Significant: p < significance,
		Detectable:  c.possible(sample.Detectable()),
	}
}

func (c comparison) points(settings []setting, reference int) []summary.Point {
	points := make([]summary.Point, len(settings))
	for i, s := range settings {
		points[i] = summary.Point{Label: s.label, Values: s.values, Result: c.tallies[i].Result(), Difference: c.difference(i, reference)}
	}
	return points
}
