package study

import (
	"slices"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// A comparison is the settings of one round, tested against each other.
type comparison struct {
	stats.Comparison
	tallies []paired.Tally
	scores  [][]float64
}

func compare(tallies []paired.Tally, family []stats.Contrast) comparison {
	c := comparison{tallies: tallies, scores: make([][]float64, len(tallies))}
	for i := range tallies {
		for _, pair := range tallies[i].PairScores {
			c.scores[i] = append(c.scores[i], pair.Score)
		}
	}
	c.Comparison = stats.Compare(c.scores, family)
	c.Detectable = c.possible(c.Detectable)
	return c
}

// possible returns 0, for unknown, in place of a difference that no two scores can have.
func (c comparison) possible(difference float64) float64 {
	if difference > c.tallies[0].MaxScore() {
		return 0
	}
	return difference
}

// difference returns setting a's score less b's.
func (c comparison) difference(a, b int) summary.Difference {
	if a == b {
		return summary.Difference{P: 1}
	}
	test := stats.Subtract(c.scores[a], c.scores[b])
	return summary.Difference{
		Estimate:    test.Estimate(c.tallies[0].MaxScore()),
		P:           c.P(a, b),
		Significant: c.P(a, b) < stats.Significance,
		Detectable:  c.possible(test.Detectable(1)),
		Unequal:     test.Unequal(),
	}
}

func (c comparison) points(settings []setting, reference int) []summary.Point {
	points := make([]summary.Point, len(settings))
	for i, s := range settings {
		points[i] = summary.Point{Label: s.label, Values: s.values, Result: c.tallies[i].Result(), Difference: c.difference(i, reference)}
		if first := slices.IndexFunc(c.tallies, func(t paired.Tally) bool { return t.Course == c.tallies[i].Course }); first < i {
			points[i].SameAs = settings[first].label
		}
	}
	return points
}
