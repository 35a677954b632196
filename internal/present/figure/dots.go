package figure

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"darkchess/internal/results/stats"
)

// dot is an estimate, drawn as a mark on its interval.
type dot struct {
	label string
	stats.Estimate
	mark      mark
	isDefault bool
}

type mark uint8

const (
	solid   mark = iota // a disc
	hollow              // a ring: a difference that may be chance
	singled             // a vermilion diamond: the best, the total or the reference
)

// dots is a row of estimates, or a column of them.
type dots struct {
	items []dot
	// sideways lists the items down the page, with their values across it.
	sideways bool
	// joined draws a line from each item to the next.
	joined bool
	// zero keeps zero in view and marks it.
	zero bool
	// longLabels suits a list that has the figure to itself.
	longLabels bool
	// Where lists share a plot, each has its own line and is shifted along the items' axis.
	// All but the first are overlays, which draw no grid.
	line    draw.LineStyle
	shift   float64
	overlay bool
}

const (
	rowHeight     = 15
	axisHeight    = 32
	maxLabelWidth = 90
)

// listHeight is the height of a sideways plot of n items.
func listHeight(n int) vg.Length { return axisHeight + rowHeight*vg.Length(max(n, 2)) }

// place returns the position of item i on its axis; a list reads downwards.
func (d dots) place(i int) float64 {
	if d.sideways {
		i = len(d.items) - 1 - i
	}
	return float64(i) + d.shift
}

func (d dots) plot(itemLabel, valueLabel string) *plot.Plot {
	p := newPlot(itemLabel, valueLabel)
	items, values := &p.X, &p.Y
	if d.sideways {
		p = newPlot(valueLabel, itemLabel)
		items, values = &p.Y, &p.X
	}
	labels := make([]string, len(d.items))
	low, high := math.Inf(1), math.Inf(-1)
	if d.zero || len(d.items) == 0 {
		low, high = 0, 0
	}
	room := vg.Length(maxLabelWidth)
	if d.longLabels {
		room = width / 2
	}
	for i, item := range d.items {
		labels[i] = fit(item.label, items.Tick.Label, room)
		if low, high = min(low, item.Mean), max(high, item.Mean); !item.Unbounded {
			low, high = min(low, item.Low), max(high, item.High)
		}
	}
	if d.sideways {
		slices.Reverse(labels)
	}
	categories(items, labels)
	span(values, low, high)
	if d.zero && low == 0 && high > 0 {
		values.Min = 0
	}
	p.Add(d)
	return p
}

// Plot implements [plot.Plotter].
func (d dots) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	items, values := p.X, p.Y
	at := func(place, value float64) vg.Point { return vg.Point{X: x(place), Y: y(value)} }
	if d.sideways {
		items, values = p.Y, p.X
		at = func(place, value float64) vg.Point { return vg.Point{X: x(value), Y: y(place)} }
	}
	across := func(s draw.LineStyle, value float64) {
		c.StrokeLines(s, []vg.Point{at(items.Min, value), at(items.Max, value)})
	}

	var means []vg.Point
	for i, item := range d.items {
		means = append(means, at(d.place(i), item.Mean))
		if item.isDefault {
			middle := d.place(i) - d.shift
			fill(c, vg.Rectangle{Min: at(middle-0.4, values.Min), Max: at(middle+0.4, values.Max)}, band)
		}
	}
	for _, tick := range roundTicks(values.Min, values.Max) {
		if !d.overlay {
			across(draw.LineStyle{Color: faint, Width: 0.5}, tick.Value)
		}
	}
	if d.zero && values.Min < 0 {
		across(dashed, 0)
	}
	if d.line.Color == nil {
		d.line = draw.LineStyle{Color: blue, Width: 0.4}
	}
	if d.joined {
		c.StrokeLines(d.line, means)
	}
	for i, item := range d.items {
		item.draw(c, d.line.Color, at(d.place(i), item.Low), means[i], at(d.place(i), item.High), d.sideways)
	}
}

func (d dot) draw(c draw.Canvas, with color.Color, low, mean, high vg.Point, sideways bool) {
	line := draw.LineStyle{Color: with, Width: 1}
	if d.mark == singled {
		line.Color = vermilion
	}
	serif := vg.Point{X: 2.2}
	if sideways {
		serif = vg.Point{Y: 2.2}
	}
	if !d.Unbounded {
		c.StrokeLines(line, []vg.Point{low, high}, []vg.Point{low.Sub(serif), low.Add(serif)}, []vg.Point{high.Sub(serif), high.Add(serif)})
	}
	switch d.mark {
	case singled:
		diamond(c, mean, 4, vermilion)
	case hollow:
		disc(c, mean, 2.8, with)
		disc(c, mean, 1.8, white)
	case solid:
		disc(c, mean, 2.8, with)
	}
}
