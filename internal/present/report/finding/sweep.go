package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/printable"
	"darkchess/internal/results/summary"
)

// Sweep is what a sweep of one parameter or two shows.
type Sweep struct {
	Source
	// Best has the highest score, which may be luck.
	Best summary.Point
	// Worse holds the points that are significantly below Best, and Tied the others.
	Worse, Tied []summary.Point
	// Default is nil if the default was not among the points.
	Default *summary.Point

	bestIsDefault bool
	params        param.List
}

// NewSweep reads a summary of that kind. params gives the parameters' limits.
func NewSweep(s Source, params param.List) Sweep {
	found := Sweep{Source: s, Best: s.Sweep.Points[s.Sweep.Best], params: params}
	found.Worse, _, found.Tied = summary.Split(s.Sweep.Points, s.Sweep.Best)
	if i := slices.IndexFunc(s.Sweep.Points, func(p summary.Point) bool { return s.Sweep.Axes.AreDefault(p.Values) }); i >= 0 {
		found.Default, found.bestIsDefault = &s.Sweep.Points[i], i == s.Sweep.Best
	}
	return found
}

// Finding is a paragraph on which settings differ.
func (s Sweep) Finding() string {
	return s.marked(s.ranking(), caveats(s.Sweep.Points...), onTheseBoards(s.Sweep.Points, s.Sweep.Best))
}

// Verdict is the finding in one sentence.
func (s Sweep) Verdict() string { return s.marked(s.verdict()) }

func (s Sweep) verdict() string {
	switch {
	case s.Confirmed():
		return fmt.Sprintf("%s beat %s on fresh games, by %s%s.", label(s.Best), s.own(), change(s.Sweep.Confirmation.Difference), s.confirmedWhere())
	case len(s.Sweep.Points) == 1:
		return "only " + label(s.Best) + " was played."
	case s.Inert():
		return "every value of " + s.parameters() + " played the same games."
	case s.Flat():
		return fmt.Sprintf("no difference shown over %s (%s).", s.parameters(), reach(s.Tied))
	}
	best := label(s.Best)
	if s.bestIsDefault {
		best += ", " + s.own() + ","
	}
	verdict := fmt.Sprintf("%s is ahead of %s", best, nameOrCount(s.Worse, 3/len(s.Sweep.Axes), label, "other settings"))
	if s.Default != nil && s.Default.Difference.Significant {
		return verdict + ", but no gain on " + s.own() + " was confirmed."
	}
	return verdict + "."
}

// own names the value before the sweep, which is "the default" only for the agent that is given no flags.
func (s Sweep) own() string {
	if s.Setup.Subject() == "agent" {
		return "the default"
	}
	return s.Setup.Subject() + "'s own"
}

func (s Sweep) ranking() string {
	place := "highest"
	if slices.ContainsFunc(s.Tied, func(point summary.Point) bool { return byScore(point, s.Best) == 0 }) {
		place = "joint highest"
	}
	highest := fmt.Sprintf("Of %d settings, %s scored %s, with %s.", len(s.Sweep.Points), label(s.Best), place, Estimate(s.Best.Score))
	switch {
	case len(s.Sweep.Points) == 1:
		return fmt.Sprintf("Only %s was played. It scored %s.", label(s.Best), Estimate(s.Best.Score))
	case len(s.Worse) == 0:
		return sentences(highest, "No other is significantly below it, so the study finds no difference and names no best setting.", sensitivity(s.Tied))
	case len(s.Tied) == 0:
		next := slices.MaxFunc(s.Worse, byScore)
		return fmt.Sprintf("%s It is the best of those tried: every other is significantly below it, and the nearest, %s, differs by %s. %s",
			highest, label(next), change(next.Difference), s.trends())
	}
	lowest := slices.MinFunc(s.Worse, byScore)
	worse := fmt.Sprintf("Significantly below it are %d others, most of all %s, at %s.", len(s.Worse), label(lowest), change(lowest.Difference))
	if len(s.Worse) == 1 {
		worse = fmt.Sprintf("Only %s is significantly below it, at %s.", label(lowest), change(lowest.Difference))
	}
	return sentences(highest, worse, s.trends(), "The study cannot tell the highest from "+s.tiedNames()+".", sensitivity(s.Tied))
}

// label names a point, in brackets if it has two values.
func label(point summary.Point) string {
	if len(point.Values) > 1 {
		return "(" + strings.Join(strings.Fields(strings.ReplaceAll(point.Label, ",", " ")), ", ") + ")"
	}
	return point.Label
}

func byScore(a, b summary.Point) int { return cmp.Compare(a.Score.Mean, b.Score.Mean) }

func (s Sweep) tiedNames() string {
	const mostNamed = 4
	if len(s.Tied) > mostNamed || len(s.Tied) > 1 && len(s.Sweep.Axes) > 1 {
		return fmt.Sprintf("the remaining %d", len(s.Tied))
	}
	return printable.List(each(s.Tied, label))
}

// trends says in which directions from Best each numeric parameter loses.
func (s Sweep) trends() string {
	var all []string
	for i, axis := range s.Sweep.Axes {
		if axis.Numeric {
			all = append(all, s.trend(i))
		}
	}
	return sentences(all...)
}

func (s Sweep) trend(varied int) string {
	axis, best := s.Sweep.Axes[varied], s.Best.Values[varied]
	place := slices.Index(axis.Values, best)
	low, high := s.falls(axis.Param)
	lowLoses, highLoses := low != nil, high != nil
	from := "So"
	if len(s.Sweep.Axes) == 2 {
		from = fmt.Sprintf("At %s=%s,", s.Sweep.Axes[1-varied].Param, s.Best.Values[1-varied])
	}
	var direction string
	switch {
	case lowLoses && highLoses:
		direction = "too low and when it is too high"
	case lowLoses:
		direction = "too low"
	case highLoses:
		direction = "too high"
	default:
		return ""
	}
	trend := fmt.Sprintf("%s points are lost when %s is %s", from, axis.Param, direction)
	if (place == 0 || place == len(axis.Values)-1) && !s.atLimit(axis.Param, best) {
		trend += "; the range ends at " + best + ", and a better value may lie beyond"
	}
	return trend + "."
}

// atLimit reports whether a value is the least or the most that a parameter takes.
func (s Sweep) atLimit(name, value string) bool {
	number, err := strconv.ParseFloat(value, 64)
	return err == nil && slices.ContainsFunc(s.params, func(p param.Param) bool {
		return p.Name == name && (number == p.Min || number == p.Max)
	})
}
