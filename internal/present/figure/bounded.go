package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
)

// bounded is a canvas that leaves out whatever lies absurdly far away, or at no number.
// A rasteriser would walk all the way there, a pixel or a dash at a time.
type bounded struct{ vg.Canvas }

func isNear(p vg.Point) bool {
	const farthest = 1e6 // points, or 350 metres
	return math.Abs(float64(p.X)) < farthest && math.Abs(float64(p.Y)) < farthest
}

func staysNear(path vg.Path) bool {
	return !slices.ContainsFunc(path, func(part vg.PathComp) bool { return !isNear(part.Pos) })
}

func (c bounded) Stroke(path vg.Path) {
	if staysNear(path) {
		c.Canvas.Stroke(path)
	}
}

func (c bounded) Fill(path vg.Path) {
	if staysNear(path) {
		c.Canvas.Fill(path)
	}
}

func (c bounded) FillString(face font.Face, at vg.Point, text string) {
	if isNear(at) {
		c.Canvas.FillString(face, at, text)
	}
}
