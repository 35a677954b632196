package finding

import (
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
	if s.Enough() {
		found.Helps, found.Hurts, found.Undecided = summary.Split(s.Ablation.Points(), 0)
	}
	return found
}

// Finding is a paragraph on which techniques earn their place.
func (a Ablation) Finding() string {
	if !a.Enough() {
		return a.marked(tooFew)
	}
	text := []string{"With nothing turned off, the agent scored " + Estimate(a.Ablation.Full.Score) + ".", a.changes(func(point summary.Point) string {
		return technique(point) + " (by " + size(point.Difference.Mean) + ")"
	})}
	if a.Undecided != nil {
		text = append(text, missedAmong(a.Undecided))
	}
	return a.marked(append(text, caveats(a.Ablation.Points()...))...)
}

// Verdict is the finding in brief.
func (a Ablation) Verdict() string {
	switch {
	case !a.Enough():
		return a.marked(tooFew)
	case a.Helps == nil && a.Hurts == nil:
		return a.marked("No single part made a clear difference.")
	}
	return a.marked(a.changes(technique))
}

func (a Ablation) changes(describe func(summary.Point) string) string {
	return sentences(turningOff(each(a.Helps, describe), "clearly lowered the score"), turningOff(each(a.Hurts, describe), "clearly raised the score"),
		turningOff(each(a.Undecided, technique), "made no clear difference"))
}

// turningOff joins the parts with "or", since each was turned off alone.
func turningOff(parts []string, effect string) string {
	if len(parts) == 0 {
		return ""
	}
	return "Turning off " + strings.Replace(printable.List(parts), " and ", " or ", 1) + " " + effect + "."
}

// Gains reports whether the score fell significantly without a technique.
func (a Ablation) Gains(name string) bool { return slices.Contains(each(a.Helps, technique), name) }

func technique(point summary.Point) string { return strings.Join(point.Values, " ") }
