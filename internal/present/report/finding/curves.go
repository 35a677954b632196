package finding

import (
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/results/summary"
)

// Inert reports whether every setting played the same games.
func (s Sweep) Inert() bool {
	first, others := s.Sweep.Points[0], s.Sweep.Points[1:]
	return len(others) > 0 && !slices.ContainsFunc(others, func(p summary.Point) bool { return p.SameAs != first.Label })
}

// Flat reports whether the settings played differently, and none significantly below the highest.
func (s Sweep) Flat() bool { return len(s.Tied) > 0 && len(s.Worse) == 0 && !s.Inert() }

// falls returns the worst of the points that are significantly below Best at a lower value of
// a numeric parameter, and at a higher one, with any other parameter held. Either may be nil.
func (s Sweep) falls(name string) (low, high *summary.Point) {
	varied := slices.IndexFunc(s.Sweep.Axes, func(a summary.Axis) bool { return a.Param == name && a.Numeric })
	if varied < 0 {
		return nil, nil
	}
	for _, point := range s.Worse {
		if other := 1 - varied; len(s.Sweep.Axes) == 2 && point.Values[other] != s.Best.Values[other] {
			continue
		}
		side := &high
		if summary.Number(point.Values[varied]) < summary.Number(s.Best.Values[varied]) {
			side = &low
		}
		if *side == nil || byScore(point, **side) < 0 {
			*side = &point
		}
	}
	return low, high
}

func (s Sweep) parameters() string {
	var names []string
	for _, axis := range s.Sweep.Axes {
		names = append(names, axis.Param)
	}
	return printable.List(names)
}

// Shape is a sentence on where the score falls from its highest.
func (s Sweep) Shape() string {
	subject := "For " + s.Setup.Subject()
	if s.Setup.Subject() == "agent" {
		subject = "For the agent"
	}
	var drops []string
	for i, axis := range s.Sweep.Axes {
		low, high := s.falls(axis.Param)
		for side, point := range []*summary.Point{low, high} {
			if point != nil {
				drops = append(drops, fmt.Sprintf("by %s as %s %s to %s", size(point.Difference.Mean), axis.Param, []string{"drops", "rises"}[side], point.Values[i]))
			}
		}
	}
	switch {
	case len(s.Sweep.Points) == 1:
		return s.marked(fmt.Sprintf("%s, only %s was played.", subject, label(s.Best)))
	case s.Inert():
		return s.marked(fmt.Sprintf("%s, %s changed no game.", subject, s.parameters()))
	case s.Flat():
		return s.marked(fmt.Sprintf("%s, the games show no fall over %s (%s).", subject, s.parameters(), reach(s.Tied)))
	case drops == nil:
		lowest := slices.MinFunc(s.Worse, byScore)
		drops = []string{fmt.Sprintf("by %s at %s", size(lowest.Difference.Mean), label(lowest))}
	}
	return s.marked(fmt.Sprintf("%s, the score falls from %s %s.", subject, label(s.Best), strings.Join(drops, ", and ")))
}

// Curves is several sweeps of one technique, such as the agent's and classic's.
type Curves []Sweep

// Shapes is the [Sweep.Shape] of each.
func (c Curves) Shapes() string {
	var shapes []string
	for _, s := range c {
		shapes = append(shapes, s.Shape())
	}
	return sentences(shapes...)
}

// TooLow reports whether any of them loses points at a value of the parameter below its best.
func (c Curves) TooLow(name string) bool {
	return slices.ContainsFunc(c, func(s Sweep) bool { low, _ := s.falls(name); return low != nil })
}

// TooHigh is [Curves.TooLow] for the other side.
func (c Curves) TooHigh(name string) bool {
	return slices.ContainsFunc(c, func(s Sweep) bool { _, high := s.falls(name); return high != nil })
}

// Level reports whether any of them is inert, or flat after enough games to say so.
func (c Curves) Level() bool {
	return slices.ContainsFunc(c, func(s Sweep) bool { return s.Inert() || s.Flat() && reach(s.Tied) != tooFew })
}
