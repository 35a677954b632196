package figure

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"darkchess/internal/results/summary"
)

const ringLegend = "Rings: differences that may be chance, allowing for the number of comparisons."

// scoreDots returns the scores of points, with the reference singled out.
func scoreDots(points []summary.Point, reference int) []dot {
	items := make([]dot, len(points))
	for i, point := range points {
		items[i] = dot{label: point.Label, Estimate: point.Score}
		if i == reference {
			items[i].mark = singled
		}
	}
	return items
}

// differenceDots returns the same dots, showing the differences of points.
func differenceDots(scores []dot, points []summary.Point) []dot {
	items := slices.Clone(scores)
	for i, point := range points {
		items[i].Estimate = point.Difference.Estimate
		if items[i].mark != singled && !point.Difference.Significant {
			items[i].mark = hollow
		}
	}
	return items
}

// sweep draws one parameter's scores, and their differences from the highest.
func sweep(s *summary.Sweep) Figure {
	axis := s.Axes[0]
	scores := scoreDots(s.Points, s.Best)
	defaultLegend := "The default, " + s.Axes.Defaults() + ", was not played."
	if axis.Default == "" {
		defaultLegend = ""
	}
	for i, value := range axis.Values {
		scores[i].label = value
		if axis.IsDefault(value) {
			scores[i].isDefault = true
			defaultLegend = "Grey band: the default, " + s.Axes.Defaults() + "."
		}
	}
	left := dots{items: scores, joined: axis.Numeric}.plot(axisLabel(axis), scoreLabel)
	right := dots{items: differenceDots(scores, s.Points), zero: true}.plot(axisLabel(axis), "difference from the highest")
	for _, p := range []*plot.Plot{left, right} {
		slant(&p.X, axis.Values, width/2-45)
	}
	return Figure{
		title: "Score by " + axis.Param,
		legend: fmt.Sprintf("%s games a value; bars are 95%% intervals, on the right paired by deal. Diamond: the highest score. %s %s%s",
			Count(s.Points[0].Games), defaultLegend, ringLegend, confirmed(s.Confirmation)),
		height: panelHeight,
		draw:   tile(left, right),
	}
}

// axisLabel names a parameter. Its values stand evenly spaced, which holds
// zero and several decades alike, so the label warns when that is not to scale.
func axisLabel(axis summary.Axis) string {
	if !axis.Numeric {
		return axis.Param
	}
	numbers := make([]float64, len(axis.Values))
	for i, value := range axis.Values {
		numbers[i] = summary.Number(value)
		if i < 2 {
			continue
		}
		if step := numbers[1] - numbers[0]; math.Abs(numbers[i]-numbers[i-1]-step) > 1e-6*step {
			return axis.Param + " (not to scale)"
		}
	}
	return axis.Param
}

// slant turns the labels of an axis of some length if they would collide.
func slant(axis *plot.Axis, labels []string, length vg.Length) {
	for _, label := range labels {
		if axis.Tick.Label.Width(label)+3 > length/vg.Length(len(labels)) {
			axis.Tick.Label.Rotation = math.Pi / 2
			axis.Tick.Label.XAlign, axis.Tick.Label.YAlign = draw.XRight, draw.YCenter
		}
	}
}

// ablation draws the score without each technique, and what it loses by that.
func ablation(a *summary.Ablation) Figure {
	points := a.Points()
	scores := scoreDots(points, 0)
	scores[0].isDefault = true
	return Figure{
		title: "Each technique turned off in turn",
		legend: fmt.Sprintf("%s games a row; bars are 95%% intervals, on the right paired by deal. Diamond on a grey band: the preset as it is. "+
			"Left of zero, the technique helps. %s", Count(a.Full.Games), ringLegend),
		height: listHeight(len(points)),
		draw: tile(
			dots{items: scores, sideways: true}.plot("setting", scoreLabel),
			dots{items: differenceDots(scores, points), sideways: true, zero: true}.plot("", "difference from the whole preset")),
	}
}
