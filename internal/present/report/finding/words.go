// Package finding says in words and tables what a summary shows. Every claim of the report
// is decided here, from the same scores and tests that its figure draws.
package finding

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"darkchess/internal/present/figure"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

const tooFew = "The games were too few to say anything."

// Estimate writes a score with its interval, as in "15.2 (14.4 to 16.0)".
func Estimate(e stats.Estimate) string {
	return figure.Decimal(e.Mean, 1) + " (" + figure.Interval(e, 1) + ")"
}

func gameCount(n int) string {
	if n == 1 {
		return "1 game"
	}
	return figure.Count(n) + " games"
}

// sentences joins those that are not empty.
func sentences(all ...string) string {
	return strings.Join(strings.FieldsFunc(strings.Join(all, " "), func(r rune) bool { return r == ' ' }), " ")
}

// size writes how large a difference is.
func size(difference float64) string {
	difference = math.Abs(difference)
	return figure.Decimal(difference, stats.Estimate{High: difference}.Decimals(1))
}

func each(points []summary.Point, describe func(summary.Point) string) []string {
	texts := make([]string, len(points))
	for i, point := range points {
		texts[i] = describe(point)
	}
	return texts
}

func byScore(a, b summary.Point) int { return cmp.Compare(a.Score.Mean, b.Score.Mean) }

// missedAmong says what the least sensitive of some comparisons could have missed.
func missedAmong(points []summary.Point) string {
	largest := 0.0
	for _, point := range points {
		largest = max(largest, point.Difference.Detectable)
	}
	return missed(points[0].Games, largest)
}

// missed is empty if the games were too alike to tell.
func missed(games int, detectable float64) string {
	if detectable == 0 {
		return ""
	}
	return fmt.Sprintf("With %s each, a difference under %s points could have been missed.", gameCount(games), size(detectable))
}

// caveats warns of starts that were played again, and of the games that a fault decided.
func caveats(points ...summary.Point) string {
	var text []string
	if points[0].Repeated() {
		text = summary.Basis(summary.Results(points)...)
	}
	return sentences(append(text, summary.Forfeited(points...)...)...)
}
