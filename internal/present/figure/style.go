package figure

import (
	"image/color"
	"math"
	"strconv"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Blue and vermilion are from Okabe and Ito's palette for colour-blind
// readers. Whatever differs in colour also differs in shape or has a label.
var (
	blue      = color.RGBA{0x00, 0x72, 0xb2, 0xff}
	vermilion = color.RGBA{0xd5, 0x5e, 0x00, 0xff}
	ink       = color.Gray{Y: 0x1e}
	muted     = color.Gray{Y: 0x5a}
	faint     = color.Gray{Y: 0xe2}
	band      = color.Gray{Y: 0xf0}
	white     = color.White
)

const (
	smallText = 7.5
	labelText = 8
)

var dashed = draw.LineStyle{Color: muted, Width: 0.6, Dashes: []vg.Length{3, 2}}

func style(size vg.Length, c color.Color) text.Style {
	return text.Style{
		Color:   c,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Size: size},
		XAlign:  draw.XCenter,
		YAlign:  draw.YCenter,
		Handler: plot.DefaultTextHandler,
	}
}

func bold(s text.Style) text.Style {
	s.Font.Weight = xfont.WeightBold
	return s
}

func aligned(s text.Style, x draw.XAlignment, y draw.YAlignment) text.Style {
	s.XAlign, s.YAlign = x, y
	return s
}

// drawable reports whether the figures' font has every character of s.
func drawable(s string) bool {
	face := font.DefaultCache.Lookup(style(labelText, ink).Font, labelText).Face
	return !strings.ContainsFunc(s, func(r rune) bool {
		index, err := face.GlyphIndex(nil, r)
		return err != nil || index == 0
	})
}

// fit shortens a label that is wider than limit.
func fit(label string, s text.Style, limit vg.Length) string {
	for kept := []rune(label); len(kept) > 0 && s.Width(label) > limit; {
		kept = kept[:len(kept)-1]
		label = string(kept) + "…"
	}
	return label
}

func fill(c draw.Canvas, r vg.Rectangle, with color.Color) {
	c.SetColor(with)
	c.Fill(r.Path())
}

func newPlot(xLabel, yLabel string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.X.Label.Text, p.Y.Label.Text = xLabel, yLabel
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Color = style(labelText, ink).Font, ink
		axis.Tick.Label.Font, axis.Tick.Label.Color = style(labelText, ink).Font, ink
		axis.Label.Padding = 3
		axis.Color, axis.Tick.Color = muted, muted
		axis.Tick.Length, axis.Padding = 3, 0
		axis.Tick.Marker = plot.TickerFunc(roundTicks)
	}
	return p
}

// roundTicks returns up to seven ticks, a step of 1, 2 or 5 times a power
// of ten apart.
func roundTicks(low, high float64) []plot.Tick {
	exponent := math.Floor(math.Log10((high - low) / 7))
	step := math.Pow(10, exponent)
	for _, factor := range []float64{2, 2.5, 2} {
		if (high-low)/step >= 7 {
			step *= factor
		}
	}
	decimals := max(0, -int(math.Floor(math.Log10(step)+1e-9)))
	var ticks []plot.Tick
	for i := range 7 {
		value := (math.Ceil(low/step) + float64(i)) * step
		if !isFinite(value) || value > high {
			break
		}
		ticks = append(ticks, plot.Tick{Value: value, Label: minus(strconv.FormatFloat(value, 'f', decimals, 64))})
	}
	return ticks
}

func isFinite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }

// span sets an axis to a range, with some air at both ends.
func span(axis *plot.Axis, low, high float64) {
	air := 0.07 * (high - low)
	if air == 0 {
		air = max(0.1*math.Abs(low), 0.5)
	}
	axis.Min, axis.Max = low-air, high+air
}

// categories sets an axis to one evenly spaced place for each label.
func categories(axis *plot.Axis, labels []string) {
	ticks := make(plot.ConstantTicks, len(labels))
	for i, label := range labels {
		ticks[i] = plot.Tick{Value: float64(i), Label: label}
	}
	axis.Min, axis.Max, axis.Tick.Marker = -0.5, float64(max(1, len(labels)))-0.5, ticks
}

// plotterFunc draws inside a plot's axes.
type plotterFunc func(draw.Canvas, *plot.Plot)

func (f plotterFunc) Plot(c draw.Canvas, p *plot.Plot) { f(c, p) }

const (
	panelGap    = 14
	panelHeight = 135
)

// tile draws plots in rows, two abreast.
func tile(plots ...*plot.Plot) func(draw.Canvas) {
	return func(c draw.Canvas) {
		tiles := draw.Tiles{Cols: min(2, len(plots)), Rows: (len(plots) + 1) / 2, PadX: panelGap, PadY: panelGap / 2, PadTop: 3}
		for i, p := range plots {
			p.Draw(tiles.At(c, i%2, i/2))
		}
	}
}

func disc(c draw.Canvas, centre vg.Point, radius vg.Length, with color.Color) {
	c.DrawGlyphNoClip(draw.GlyphStyle{Color: with, Radius: radius, Shape: draw.CircleGlyph{}}, centre)
}

func diamond(c draw.Canvas, centre vg.Point, radius vg.Length, with color.Color) {
	right, up := vg.Point{X: radius}, vg.Point{Y: radius}
	c.FillPolygon(with, []vg.Point{centre.Add(up), centre.Add(right), centre.Sub(up), centre.Sub(right)})
}
