package finding

import (
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/results/summary"
)

// Ablation is what turning each technique off shows.
type Ablation struct {
	Source
	// Each technique is in one of these, by the score without it.
	Helps, Hurts, Undecided []summary.Point
}

// NewAblation reads a summary of that kind.
func NewAblation(s Source) Ablation {
	found := Ablation{Source: s}
	found.Helps, found.Hurts, found.Undecided = summary.Split(s.Ablation.Points(), 0)
	return found
}

// Finding is a paragraph on which techniques earn their place.
func (a Ablation) Finding() string {
	text := []string{"With nothing turned off, the agent scored " + Estimate(a.Ablation.Full.Score) + "."}
	changes := func(point summary.Point) string {
		return technique(point) + " (by " + size(point.Difference.Mean) + ")"
	}
	if len(a.Helps) > 0 {
		text = append(text, "The score fell significantly without "+printable.List(each(a.Helps, changes))+".")
	}
	if len(a.Hurts) > 0 {
		text = append(text, "It rose significantly without "+printable.List(each(a.Hurts, changes))+
			": at these settings and this budget, that does more harm than good.")
	}
	if len(a.Undecided) > 0 {
		text = append(text, "The study shows neither gain nor loss from "+printable.List(each(a.Undecided, technique))+".", sensitivity(a.Undecided))
	}
	return a.marked(append(text, caveats(a.Ablation.Points()...), onTheseBoards(a.Ablation.Points(), 0))...)
}

// Verdict is the finding in one sentence.
func (a Ablation) Verdict() string {
	var parts []string
	for _, group := range []struct {
		effect string
		points []summary.Point
	}{{"a gain", a.Helps}, {"a loss", a.Hurts}, {"no significant effect", a.Undecided}} {
		if len(group.points) > 0 {
			parts = append(parts, fmt.Sprintf("%s from %s", group.effect, nameOrCount(group.points, 8, technique, "parts")))
		}
	}
	return a.marked(strings.Join(parts, "; ") + ".")
}

// Gains reports whether the score fell significantly without a technique.
func (a Ablation) Gains(name string) bool { return slices.Contains(each(a.Helps, technique), name) }

func technique(point summary.Point) string { return strings.Join(point.Values, " ") }

func each(points []summary.Point, describe func(summary.Point) string) []string {
	texts := make([]string, len(points))
	for i, point := range points {
		texts[i] = describe(point)
	}
	return texts
}
