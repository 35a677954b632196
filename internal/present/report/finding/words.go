// Package finding says in words and tables what a summary shows. Every claim
// of the report is decided here, from the tests that the summary records.
package finding

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/present/figure"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

const wholeScale = summary.MatchGames * (cdc.WinPoints + cdc.MaxBonus)

// Estimate writes a score with its interval, as in "15.2 (14.4 to 16.0)".
func Estimate(e stats.Estimate) string {
	return figure.Decimal(e.Mean, 1) + " (" + figure.Interval(e, 1) + ")"
}

// change writes a difference with its sign and interval.
func change(d summary.Difference) string { return figure.Change(d.Estimate) }

// negated returns the difference seen from the other side.
func negated(d summary.Difference) summary.Difference {
	d.Mean, d.Low, d.High = -d.Mean, -d.High, -d.Low
	return d
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return figure.Count(n) + " " + noun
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

// nameOrCount lists points, unless there are too many to read.
func nameOrCount(points []summary.Point, most int, name func(summary.Point) string, nouns string) string {
	if len(points) > most {
		return fmt.Sprint(len(points), " ", nouns)
	}
	return printable.List(each(points, name))
}

// reach is [sensitivity] in brief, for a text that has explained "detectable".
func reach(points []summary.Point) string {
	largest := 0.0
	for _, point := range points {
		if d := point.Difference; d.Detectable == 0 && (d.Unbounded || d.Mean != 0) {
			return detectable(0)
		}
		largest = max(largest, point.Difference.Detectable)
	}
	return detectable(largest)
}

const tooFew = "too few games to tell"

func detectable(difference float64) string {
	if difference == 0 || difference >= wholeScale {
		return tooFew
	}
	return "detectable: " + size(difference)
}

// sensitivity says what the least sensitive of some comparisons could have seen.
func sensitivity(points []summary.Point) string {
	largest, subject := 0.0, "each of these comparisons"
	for _, point := range points {
		if largest = max(largest, point.Difference.Detectable); point.Difference.Unbounded {
			subject = "each of these comparisons that has an interval"
		}
	}
	if len(points) == 1 {
		subject = "that comparison"
	}
	return couldSee("Taken alone, "+subject, largest)
}

func couldSee(subject string, detectable float64) string {
	switch {
	case detectable == 0:
		return "The games were too few or too alike to say how large a difference the run could have seen."
	case detectable >= wholeScale:
		return "With so few games, no difference of any size would have been found reliably."
	}
	return fmt.Sprintf("%s would have found a true difference of %s points four times in five; a smaller one may well exist.",
		subject, size(detectable))
}

// caveats warns of starts that were played again, of points that played alike, and of the games that a fault decided.
func caveats(points ...summary.Point) string {
	var text []string
	if points[0].Repeated() {
		text = summary.Basis(summary.Results(points)...)
	}
	return sentences(slices.Concat(text, summary.Alike(points), summary.Forfeited(points...))...)
}

// onTheseBoards names the points that differ from the reference on the boards that were played alone.
func onTheseBoards(points []summary.Point, reference int) string {
	const mostNamed = 6
	own := summary.OnTheseBoards(points)
	if own == nil {
		return ""
	}
	below, above, _ := summary.Split(own, reference)
	var claims []string
	if below != nil {
		claims = append(claims, "above "+nameOrCount(below, mostNamed, label, "other settings"))
	}
	if above != nil {
		claims = append(claims, "below "+nameOrCount(above, mostNamed, label, "other settings"))
	}
	if claims == nil {
		return ""
	}
	return fmt.Sprintf("On these boards alone, %s is significantly %s.", label(own[reference]), strings.Join(claims, ", and "))
}
