package summary

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/internal/base/printable"
)

// Axes is the parameters of a sweep.
type Axes []Axis

// Number reads a value of a numeric axis. A time is counted in milliseconds.
func Number(value string) float64 {
	if d, err := time.ParseDuration(value); err == nil {
		return float64(d) / float64(time.Millisecond)
	}
	x, _ := strconv.ParseFloat(value, 64)
	return x
}

// SameValue reports whether two values of a parameter are one, however a number is spelled.
func SameValue(a, b string) bool {
	x, errX := strconv.ParseFloat(a, 64)
	y, errY := strconv.ParseFloat(b, 64)
	return a == b || errX == nil && errY == nil && x == y
}

// IsDefault reports whether a value is the one that the parameter had before the sweep.
func (a Axis) IsDefault(value string) bool { return SameValue(value, a.Default) }

// AreDefault reports whether a point's values are the default on every axis.
func (axes Axes) AreDefault(values []string) bool {
	return slices.EqualFunc(axes, values, Axis.IsDefault)
}

// Defaults names the default of each axis that has one, as in "c=0.4".
func (axes Axes) Defaults() string {
	var settings []string
	for _, axis := range axes {
		if axis.Default != "" {
			settings = append(settings, axis.Param+"="+axis.Default)
		}
	}
	return strings.Join(settings, ", ")
}

// Points returns the whole preset, and then the preset without each technique.
func (a *Ablation) Points() []Point { return append([]Point{a.Full}, a.Without...) }

// Results returns the points' results.
func Results(points []Point) []Result {
	results := make([]Result, len(points))
	for i, point := range points {
		results[i] = point.Result
	}
	return results
}

// OnTheseBoards returns the points with the intervals and tests that hold for the boards
// that were played alone, or nil if they have none.
func OnTheseBoards(points []Point) []Point {
	if !slices.ContainsFunc(points, Point.RoundsTell) {
		return nil
	}
	points = slices.Clone(points)
	for i := range points {
		point := &points[i]
		if own := point.OnTheseBoards; own != nil {
			point.Score, point.Elo = own.Score, own.Elo
		}
		if own := point.Difference.OnTheseBoards; own != nil {
			point.Difference = *own
		}
	}
	return points
}

// Split sorts the points other than the reference by their difference from it:
// significantly below, significantly above, or within chance.
func Split(points []Point, reference int) (below, above, tied []Point) {
	for i, point := range points {
		switch {
		case i == reference:
		case !point.Difference.Significant:
			tied = append(tied, point)
		case point.Difference.Mean < 0:
			below = append(below, point)
		default:
			above = append(above, point)
		}
	}
	return below, above, tied
}

// Alike returns sentences on the points that played identical games, and on those that
// differ from the reference in too few starts for an interval.
func Alike(points []Point) (sentences []string) {
	var few []string
	for _, first := range points {
		same := []string{first.Label}
		for _, point := range points {
			if point.SameAs != "" && point.SameAs == first.Label {
				same = append(same, point.Label)
			}
		}
		if len(same) > 1 {
			sentences = append(sentences, "The settings "+printable.List(same)+" played identical games: each had the same length, ending and score.")
		}
		if d := first.Difference; d.Unbounded && d.Unequal > 0 {
			few = append(few, fmt.Sprintf("%s (%d of %d)", first.Label, d.Unequal, cmp.Or(first.Starts, first.Games/2)))
		}
	}
	if few != nil {
		sentences = append(sentences, "Too few starts scored differently from the reference's for an interval: "+printable.List(few)+".")
	}
	return sentences
}
