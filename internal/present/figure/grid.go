package figure

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"darkchess/internal/results/summary"
)

const (
	cellHeight    = 27
	colourBarRoom = 58
)

// heatMap is a sweep of two parameters, the one with more values across.
type heatMap struct {
	*summary.Sweep
	across, up int // indexes into Axes
	low, high  float64
}

// grid draws a heat map whose cells hold their scores and intervals.
func grid(s *summary.Sweep) Figure {
	h := heatMap{Sweep: s, up: 1}
	if len(s.Axes[1].Values) > len(s.Axes[0].Values) {
		h.across, h.up = 1, 0
	}
	h.low, h.high = colourRange(s.Points)
	across, up := s.Axes[h.across], s.Axes[h.up]

	cells := newPlot(across.Param, up.Param)
	categories(&cells.X, markDefault(across))
	categories(&cells.Y, markDefault(up))
	slant(&cells.X, markDefault(across), width-colourBarRoom-70)
	cells.X.Width, cells.Y.Width = 0, 0
	cells.Add(h)

	bar := newPlot("", scoreLabel)
	bar.HideX()
	bar.X.Min, bar.X.Max, bar.Y.Min, bar.Y.Max = 0, 1, h.low, h.high
	bar.Add(plotterFunc(drawColourBar))

	defaultLegend := "The default, " + s.Axes.Defaults() + ", was not played."
	if slices.ContainsFunc(s.Points, h.isDefault) {
		defaultLegend = "Dashed frame: the default, " + s.Axes.Defaults() + "."
	}
	return Figure{
		title: "Score by " + s.Axes[0].Param + " and " + s.Axes[1].Param,
		legend: fmt.Sprintf("%s games a cell; under each score is its 95%% interval. Diamond: the highest score. %s "+
			"Star: below the highest by more than chance, paired by deal and allowing for the number of comparisons.%s",
			Count(s.Points[0].Games), defaultLegend, confirmed(s.Confirmation)),
		height: axisHeight + max(90, cellHeight*vg.Length(len(up.Values))),
		draw: func(c draw.Canvas) {
			left := draw.Crop(c, 0, -colourBarRoom, 0, -3)
			cells.Draw(left)
			c.Min = vg.Point{X: left.Max.X + panelGap, Y: cells.DataCanvas(left).Min.Y}
			c.Max.Y = left.Max.Y
			bar.Draw(c)
		},
	}
}

// colourRange spans every interval, not just every mean, so that scores which
// differ by noise alone get nearly the same colour.
func colourRange(points []summary.Point) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, point := range points {
		low, high = min(low, point.Score.Low), max(high, point.Score.High)
	}
	return low, max(high, low+1)
}

func markDefault(axis summary.Axis) []string {
	labels := slices.Clone(axis.Values)
	for i, value := range labels {
		if axis.IsDefault(value) {
			labels[i] += " (default)"
		}
	}
	return labels
}

func (h heatMap) isDefault(point summary.Point) bool { return h.Axes.AreDefault(point.Values) }

// Plot implements [plot.Plotter].
func (h heatMap) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i, point := range h.Points {
		place := [2]float64{float64(i / len(h.Axes[1].Values)), float64(i % len(h.Axes[1].Values))}
		cell := c
		cell.Min = vg.Point{X: x(place[h.across]-0.5) + 0.5, Y: y(place[h.up]-0.5) + 0.5}
		cell.Max = vg.Point{X: x(place[h.across]+0.5) - 0.5, Y: y(place[h.up]+0.5) - 0.5}
		h.drawCell(cell, point, i == h.Best)
	}
}

func (h heatMap) drawCell(c draw.Canvas, point summary.Point, best bool) {
	fill(c, c.Rectangle, shade((point.Score.Mean-h.low)/(h.high-h.low)))
	score, interval := Decimal(point.Score.Mean, 1), Interval(point.Score, 1)
	if point.Difference.Significant {
		score += "*"
	}
	size := min(smallText, smallText*(c.Size().X-6)/style(smallText, ink).Width("00.0 to 00.0"))
	scoreStyle := bold(style(1.2*size, ink))
	above, below := c.Center().Add(vg.Point{Y: 0.8 * size}), c.Center().Sub(vg.Point{Y: 0.55 * size})
	c.FillText(scoreStyle, above, score)
	c.FillText(style(size, ink), below, interval)
	if best {
		at := above.Sub(vg.Point{X: scoreStyle.Width(score)/2 + size, Y: 0.15 * size})
		diamond(c, at, 0.7*size, white)
		diamond(c, at, 0.55*size, vermilion)
	}
	if h.isDefault(point) {
		c.SetLineStyle(draw.LineStyle{Color: ink, Width: 1, Dashes: dashed.Dashes})
		c.Stroke(draw.Crop(c, 1, -1, 1, -1).Path())
	}
}

// shade runs from pale yellow at 0 to blue at 1. It only darkens, so it reads
// without colour, and it stays light enough for black text.
func shade(level float64) color.Color {
	stops := [][3]float64{{255, 255, 217}, {178, 224, 190}, {66, 160, 214}}
	if math.IsNaN(level) {
		return white
	}
	position := min(max(level, 0), 1) * float64(len(stops)-1)
	from := min(int(position), len(stops)-2)
	mix := func(channel int) uint8 {
		return uint8(stops[from][channel] + (position-float64(from))*(stops[from+1][channel]-stops[from][channel]))
	}
	return color.RGBA{mix(0), mix(1), mix(2), 0xff}
}

func drawColourBar(c draw.Canvas, _ *plot.Plot) {
	const steps = 48
	for i := range steps {
		// Each step covers the rest of the bar, which leaves no seams.
		rest := vg.Rectangle{Min: vg.Point{X: c.Min.X, Y: c.Y(float64(i) / steps)}, Max: c.Max}
		fill(c, rest, shade((float64(i)+0.5)/steps))
	}
}
