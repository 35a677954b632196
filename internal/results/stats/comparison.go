package stats

import (
	"cmp"
	"maps"
	"slices"
)

// A Contrast is the indexes of two settings, the lower first.
type Contrast [2]int

// Against is the family that compares each of n settings with one that was named beforehand.
func Against(reference, n int) []Contrast {
	return slices.DeleteFunc(EveryTwo(n), func(two Contrast) bool { return !slices.Contains(two[:], reference) })
}

// EveryTwo is the family to use when the results decide what is compared, as
// they do when the reference is the best setting.
func EveryTwo(n int) []Contrast {
	var family []Contrast
	for b := range n {
		for a := range b {
			family = append(family, Contrast{a, b})
		}
	}
	return family
}

// Comparison is a family of paired tests, adjusted so that the chance of any
// false claim among them is at most [Significance].
type Comparison struct {
	p map[Contrast]float64
	// Detectable is the true difference that even the noisiest test would find
	// four times in five, or 0 if the games are too few or too alike to say.
	Detectable float64
}

// Compare takes the function that subtracts setting b's score from a's.
func Compare(family []Contrast, subtract func(a, b int) Difference) Comparison {
	c := Comparison{p: make(map[Contrast]float64, len(family))}
	for _, two := range family {
		d := subtract(two[0], two[1])
		c.p[two] = d.P()
		c.Detectable = max(c.Detectable, d.Detectable(len(family)))
	}
	holm(c.p)
	return c
}

// P returns the adjusted p-value of two settings' difference.
func (c Comparison) P(a, b int) float64 { return c.p[Contrast{min(a, b), max(a, b)}] }

// SmallestP returns the smallest adjusted p-value of the family.
func (c Comparison) SmallestP() float64 { return slices.Min(slices.Collect(maps.Values(c.p))) }

// holm adjusts p-values in place by Holm's step-down method (1979).
func holm(p map[Contrast]float64) {
	order := slices.SortedFunc(maps.Keys(p), func(a, b Contrast) int { return cmp.Compare(p[a], p[b]) })
	floor := 0.0
	for rank, two := range order {
		floor = max(floor, min(1, float64(len(order)-rank)*p[two]))
		p[two] = floor
	}
}
