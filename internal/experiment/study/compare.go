package study

import (
	"slices"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// A comparison is the settings of one round, tested against each other.
type comparison struct {
	stats.Comparison
	tallies  []paired.Tally
	subtract func(a, b int) stats.Difference
	// onTheseBoards is the same for the boards that were played alone, if repeating them brought new games.
	onTheseBoards *comparison
}

func compare(tallies []paired.Tally, family []stats.Contrast) comparison {
	by := func(subtract func(a, b int) stats.Difference) comparison {
		c := comparison{Comparison: stats.Compare(family, subtract), tallies: tallies, subtract: subtract}
		c.Detectable = c.possible(c.Detectable)
		return c
	}
	c := by(func(a, b int) stats.Difference { return tallies[a].Scores[arena.A].Less(tallies[b].Scores[arena.A]) })
	if !slices.ContainsFunc(tallies, func(t paired.Tally) bool { return t.Census.Variety().RoundsTell() }) {
		return c
	}
	scores := make([][]float64, len(tallies))
	for i := range tallies {
		for _, pair := range tallies[i].PairScores {
			scores[i] = append(scores[i], pair.Score)
		}
	}
	c.onTheseBoards = new(by(func(a, b int) stats.Difference {
		return stats.Subtract(scores[a], scores[b]).Discounted(max(tallies[a].Census.DistinctPart(), tallies[b].Census.DistinctPart()))
	}))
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
	test := c.subtract(a, b)
	d := summary.Difference{
		Estimate:    test.Estimate(c.tallies[0].MaxScore()),
		P:           c.P(a, b),
		Significant: c.P(a, b) < stats.Significance,
		Detectable:  c.possible(test.Detectable(1)),
		Unequal:     test.Unequal(),
	}
	if c.onTheseBoards != nil {
		d.OnTheseBoards = new(c.onTheseBoards.difference(a, b))
	}
	return d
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
