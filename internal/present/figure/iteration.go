package figure

import (
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// The tree of the diagram, in points from the top middle of a step. The first nodes are the path
// to the leaf, and the last are the leaf's children, of which the first is admitted.
var diagramNodes = []struct {
	at     vg.Point
	parent int
}{
	{vg.Point{X: 0, Y: -22}, 0}, {vg.Point{X: -4, Y: -42}, 0}, {vg.Point{X: 10, Y: -62}, 1},
	{vg.Point{X: -34, Y: -42}, 0}, {vg.Point{X: 32, Y: -42}, 0}, {vg.Point{X: -16, Y: -62}, 1}, {vg.Point{X: 38, Y: -62}, 4},
	{vg.Point{X: -8, Y: -82}, 2}, {vg.Point{X: 12, Y: -82}, 2}, {vg.Point{X: 30, Y: -82}, 2},
}

const (
	diagramLeaf     = 2
	diagramAdmitted = 7
	nodeRadius      = 4
)

type diagramStep int

const (
	selecting diagramStep = iota
	expanding
	simulating
	updating
)

var diagramWords = [...]struct{ title, text string }{
	selecting:  {"1  Select", "UCT, blended with RAVE,\ndescends among the children\nthat pruning has left"},
	expanding:  {"2  Expand", "a leaf with enough visits gets\nchildren, and the temperature\ndraws the first to search"},
	simulating: {"3  Simulate", "the new position\nis given a value"},
	updating:   {"4  Update", "its value joins the means on\nthe path, and RAVE's means\nof the moves played"},
}

// Iteration returns a diagram of one iteration of the tree search.
func Iteration() Figure {
	return Figure{height: 138, draw: func(c draw.Canvas) {
		for step := selecting; step <= updating; step++ {
			step.draw(draw.Tiles{Cols: len(diagramWords), Rows: 1}.At(c, int(step), 0))
		}
	}}
}

func (step diagramStep) draw(c draw.Canvas) {
	top := vg.Point{X: c.Center().X, Y: c.Max.Y}
	c.FillText(bold(style(9, ink)), top.Add(vg.Point{Y: -6}), diagramWords[step].title)
	c.FillText(aligned(style(smallText, ink), draw.XCenter, draw.YTop), top.Add(vg.Point{Y: -112}), diagramWords[step].text)
	nodes := diagramNodes
	if step == selecting {
		nodes = nodes[:diagramAdmitted]
	}
	for i, node := range nodes[1:] {
		step.drawEdge(c, i+1, top.Add(nodes[node.parent].at), top.Add(node.at))
	}
	if step == simulating {
		playout := []vg.Point{top.Add(nodes[diagramAdmitted].at)}
		for _, x := range []vg.Length{4, -7, 6, -3} {
			playout = append(playout, playout[len(playout)-1].Add(vg.Point{X: x, Y: -5}))
		}
		c.StrokeLines(draw.LineStyle{Color: vermilion, Width: 1.2}, playout)
		diamond(c, playout[len(playout)-1].Sub(vg.Point{Y: 2}), nodeRadius, vermilion)
	}
	for i, node := range nodes {
		disc(c, top.Add(node.at), nodeRadius, muted)
		switch {
		case step.touches(i):
			disc(c, top.Add(node.at), nodeRadius, vermilion)
		case i > diagramAdmitted: // still waiting
			disc(c, top.Add(node.at), nodeRadius-0.8, white)
		}
	}
}

// touches reports whether a step works on a node.
func (step diagramStep) touches(node int) bool {
	return node <= diagramLeaf && (step == selecting || step == updating) || node == diagramAdmitted
}

func (step diagramStep) drawEdge(c draw.Canvas, child int, from, to vg.Point) {
	switch {
	case child > diagramAdmitted:
		c.StrokeLines(dashed, []vg.Point{from, to})
	case !step.touches(child) || step == simulating:
		c.StrokeLines(draw.LineStyle{Color: muted, Width: 0.6}, []vg.Point{from, to})
	case step == updating:
		arrow(c, to, from)
	default:
		arrow(c, from, to)
	}
}

// arrow joins the centres of two nodes.
func arrow(c draw.Canvas, from, to vg.Point) {
	along := to.Sub(from)
	along = along.Scale(1 / vg.Length(math.Sqrt(along.Dot(along).Points())))
	tip, side := to.Sub(along.Scale(nodeRadius)), vg.Point{X: -along.Y, Y: along.X}.Scale(2.6)
	base := tip.Sub(along.Scale(6))
	c.StrokeLines(draw.LineStyle{Color: vermilion, Width: 1.4}, []vg.Point{from, base})
	c.FillPolygon(vermilion, []vg.Point{tip, base.Add(side), base.Sub(side)})
}
