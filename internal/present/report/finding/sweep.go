package finding

import (
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/present/figure"
	"darkchess/internal/results/summary"
)

// Sweep is what a sweep of one parameter or two shows.
type Sweep struct {
	Source
	// Best has the highest score, which may be luck. It is the figure's diamond.
	Best summary.Point
	// Worse holds the points that are significantly below Best, the discs, and Tied the rings.
	Worse, Tied []summary.Point
}

// NewSweep reads a summary of that kind.
func NewSweep(s Source) Sweep {
	found := Sweep{Source: s, Best: s.Sweep.Points[s.Sweep.Best]}
	found.Worse, _, found.Tied = summary.Split(s.Sweep.Points, s.Sweep.Best)
	return found
}

// Verdict is the finding in brief.
func (s Sweep) Verdict() string {
	if silence := s.silence(); silence != "" {
		return s.marked(silence)
	}
	if s.Worse == nil {
		return s.marked(fmt.Sprintf("No clear difference between %s.", s.at(s.Sweep.Points...)))
	}
	if s.Tied != nil {
		return s.marked(fmt.Sprintf("The score was highest at %s, but not clearly above %s. It was clearly lower at %s.", s.at(s.Best), s.at(s.Tied...), s.at(s.Worse...)))
	}
	return s.marked(fmt.Sprintf("The score was highest at %s, and clearly lower at %s.", s.at(s.Best), s.at(s.Worse...)))
}

// Finding is a paragraph on which settings differ.
func (s Sweep) Finding() string {
	if silence := s.silence(); silence != "" {
		return s.marked(silence)
	}
	text := []string{fmt.Sprintf("The highest score was %s, at %s.", Estimate(s.Best.Score), s.at(s.Best))}
	if s.Worse == nil {
		text = append(text, "No other setting scored clearly less, so that lead may be luck.")
	} else {
		loss := size(slices.MaxFunc(s.Worse, byScore).Difference.Mean)
		if largest := size(slices.MinFunc(s.Worse, byScore).Difference.Mean); largest != loss {
			loss += " to " + largest
		}
		text = append(text, fmt.Sprintf("It was clearly lower at %s, by %s points.", s.at(s.Worse...), loss), s.trend())
	}
	if s.Worse != nil && s.Tied != nil {
		text = append(text, fmt.Sprintf("The games cannot tell %s from the highest.", s.at(s.Tied...)))
	}
	if s.Tied != nil {
		text = append(text, missedAmong(s.Tied))
	}
	return s.marked(append(text, caveats(s.Sweep.Points...))...)
}

// silence says why the settings cannot be ranked, or nothing.
func (s Sweep) silence() string {
	first, others := s.Sweep.Points[0], s.Sweep.Points[1:]
	switch {
	case !s.Enough():
		return tooFew
	case len(others) == 0:
		return "Only " + s.at(first) + " was played."
	case !slices.ContainsFunc(others, func(p summary.Point) bool { return p.SameAs != first.Label }):
		return "Every setting played the very same games."
	}
	return ""
}

// trend says on which sides of Best a single number loses points.
func (s Sweep) trend() string {
	if len(s.Sweep.Axes) > 1 || !s.Sweep.Axes[0].Numeric {
		return ""
	}
	isBelow := func(p summary.Point) bool { return summary.Number(p.Values[0]) < summary.Number(s.Best.Values[0]) }
	switch {
	case !slices.ContainsFunc(s.Worse, isBelow):
		return "So too large a value costs points."
	case isBelow(s.Worse[len(s.Worse)-1]):
		return "So too small a value costs points."
	}
	return "So both too small and too large a value cost points."
}

// Advice is a sentence on the value that the agent uses, and one on any confirmation.
func (s Sweep) Advice() string {
	i := slices.IndexFunc(s.Sweep.Points, func(p summary.Point) bool { return s.Sweep.Axes.AreDefault(p.Values) })
	if i < 0 || s.silence() != "" {
		return ""
	}
	text := "The agent uses " + s.at(s.Sweep.Points[i]) + "."
	if s.Sweep.Points[i].Difference.Significant {
		text += " At this budget, that is not the best choice."
	}
	c := s.Sweep.Confirmation
	if c == nil {
		return text
	}
	verdict := "does not confirm a gain"
	if c.Difference.Significant && c.Difference.Mean > 0 {
		verdict = "confirms a gain"
		if c.SameBoards {
			verdict += " on these boards"
		}
	}
	return sentences(text, fmt.Sprintf("In %s more each, %s differed from it by %s, which %s.",
		gameCount(c.Chosen.Games), s.at(s.Best), figure.Change(c.Difference.Estimate), verdict),
		caveats(summary.Point{Label: "the highest, played again", Result: c.Chosen}, summary.Point{Label: "the agent's own, played again", Result: c.Default}))
}

// at names some points, as in "c = 0.1, 4 and 10" or "(a, b) = (1, 2)".
func (s Sweep) at(points ...summary.Point) string {
	tuple := func(parts []string) string {
		if len(parts) == 1 {
			return parts[0]
		}
		return "(" + strings.Join(parts, ", ") + ")"
	}
	var names []string
	for _, axis := range s.Sweep.Axes {
		names = append(names, axis.Param)
	}
	return tuple(names) + "\u00a0=\u00a0" + printable.List(each(points, func(p summary.Point) string { return tuple(p.Values) }))
}
