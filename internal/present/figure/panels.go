package figure

import (
	"fmt"
	"image/color"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"darkchess/internal/results/summary"
)

const (
	headingHeight  = 13
	curveHeight    = 92
	rowOfOneHeight = 120
)

// A panel is a plot under a line that says who played whom, and names its series.
type panel struct {
	heading string
	key     []series
	plot    *plot.Plot
	height  vg.Length
}

type series struct {
	name string
	dots
}

// Panels draws sweeps and ablations two abreast, or one summary of any other kind.
// It is for a page whose caption says the rest, so it has no title, conditions or legend.
func Panels(all ...summary.Summary) (Figure, error) {
	var panels []panel
	for _, s := range all {
		var p panel
		switch {
		case s.Sweep != nil:
			p = curves(s.Sweep)
		case s.Ablation != nil:
			p = costs(s.Ablation)
		case len(all) > 1:
			return Figure{}, fmt.Errorf("%s is of the kind %s, and only sweeps and ablations share a figure", s.Name, s.Kind)
		default:
			f, err := New(s)
			return Figure{height: f.height, draw: f.draw}, err
		}
		p.heading = s.Setup.Subject() + " against " + Opponent(s.Setup) + ", " + p.heading
		panels = append(panels, p)
	}
	var tallest vg.Length
	for _, p := range panels {
		tallest = max(tallest, headingHeight+p.height)
	}
	if len(panels) <= 2 { // a figure of one row can afford more
		tallest = max(tallest, rowOfOneHeight)
	}
	tiles := draw.Tiles{Cols: min(2, len(panels)), Rows: (len(panels) + 1) / 2, PadX: panelGap, PadY: panelGap / 2}
	if len(panels) == 1 { // a curve across the whole page would look flat
		tiles.PadLeft, tiles.PadRight = width/6, width/6
	}
	return Figure{
		height: vg.Length(tiles.Rows)*(tallest+tiles.PadY) - tiles.PadY,
		draw: func(c draw.Canvas) {
			for i, p := range panels {
				p.draw(tiles.At(c, i%2, i/2))
			}
		},
	}, nil
}

func (p panel) draw(c draw.Canvas) {
	middle := c.Max.Y - headingHeight/2
	heading := aligned(bold(style(labelText, ink)), draw.XLeft, draw.YCenter)
	c.FillText(heading, vg.Point{X: c.Min.X, Y: middle}, fit(p.heading, heading, c.Size().X))
	if p.key != nil {
		const sample = 14
		label, x := aligned(style(smallText, ink), draw.XRight, draw.YCenter), c.Max.X
		for _, s := range slices.Backward(p.key) {
			c.FillText(label, vg.Point{X: x, Y: middle}, s.name)
			x -= label.Width(s.name) + 2
			c.StrokeLine2(s.line, x-sample, middle-1, x, middle-1)
			x -= sample + 5
		}
	}
	p.plot.Draw(draw.Crop(c, 0, 0, 0, -headingHeight))
}

// seriesLines differ in their dashes too, for a page without colour.
var seriesLines = []draw.LineStyle{
	{Color: blue, Width: 0.8},
	{Color: color.RGBA{0x00, 0x9e, 0x73, 0xff}, Width: 0.8, Dashes: []vg.Length{4, 2}},
	{Color: ink, Width: 0.8, Dashes: []vg.Length{1, 1.5}},
	{Color: color.RGBA{0xcc, 0x79, 0xa7, 0xff}, Width: 0.8, Dashes: []vg.Length{5, 1.5, 1, 1.5}},
}

// curves draws a sweep's scores. A grid gets a line for each value of its shorter axis.
func curves(s *summary.Sweep) panel {
	across := 0
	if len(s.Axes) == 2 && len(s.Axes[1].Values) > len(s.Axes[0].Values) {
		across = 1
	}
	axis := s.Axes[across]
	lines := make([]series, len(s.Points)/len(axis.Values))
	for i, point := range s.Points {
		at := 0
		if len(s.Axes) == 2 {
			at = max(0, slices.Index(s.Axes[1-across].Values, point.Values[1-across]))
			lines[at].name = point.Values[1-across]
		}
		item := dot{label: point.Values[across], Estimate: point.Score, isDefault: at == 0 && axis.IsDefault(point.Values[across])}
		if i == s.Best {
			item.mark = singled
		} else if !point.Difference.Significant {
			item.mark = hollow
		}
		lines[at].items = append(lines[at].items, item)
	}
	p := panel{heading: Count(s.Points[0].Games) + " games each", height: curveHeight}
	for i := range lines {
		const stagger = 0.09 // keeps the lines' intervals apart
		lines[i].joined, lines[i].line = axis.Numeric, seriesLines[i%len(seriesLines)]
		lines[i].shift = stagger * (float64(i) - float64(len(lines)-1)/2) / max(1, float64(len(lines))/4)
	}
	if p.plot = lines[0].plot(axis.Param, "score"); len(s.Axes) == 2 {
		for _, line := range lines[1:] {
			own := line.plot("", "")
			p.plot.Y.Min, p.plot.Y.Max = min(p.plot.Y.Min, own.Y.Min), max(p.plot.Y.Max, own.Y.Max)
			line.overlay = true
			p.plot.Add(line.dots)
		}
		p.key = lines
		p.plot.X.Label.Text += ", by " + s.Axes[1-across].Param
	}
	slant(&p.plot.X, axis.Values, width/2-45)
	return p
}

// costs draws what the score changes by without each technique.
func costs(a *summary.Ablation) panel {
	const tightRow = 11
	items := differenceDots(scoreDots(a.Without, -1), a.Without)
	return panel{
		heading: Count(a.Full.Games) + " games each",
		plot:    dots{items: items, sideways: true, zero: true}.plot("", "change in score"),
		height:  axisHeight + tightRow*vg.Length(len(items)),
	}
}
