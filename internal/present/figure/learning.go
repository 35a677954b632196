package figure

import (
	"fmt"
	"image/color"
	"math"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	fitting "darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/learn"
	"darkchess/internal/results/stats"
)

// curve is a line through estimates, each with a bar if it has an interval.
type curve struct {
	xs    []float64
	ys    []stats.Estimate
	color color.Color
}

// add leaves out a point that no axis could show.
func (l *curve) add(x float64, y stats.Estimate) {
	if isFinite(x + y.Low + y.Mean + y.High) {
		l.xs, l.ys = append(l.xs, x), append(l.ys, y)
	}
}

// Plot implements [plot.Plotter].
func (l *curve) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	line, path := draw.LineStyle{Color: l.color, Width: 1}, make([]vg.Point, len(l.xs))
	for i, e := range l.ys {
		path[i] = vg.Point{X: x(l.xs[i]), Y: y(e.Mean)}
		c.StrokeLine2(line, path[i].X, y(e.Low), path[i].X, y(e.High))
		disc(c, path[i], 2, l.color)
	}
	c.StrokeLines(line, path)
}

// plotCurves shows the values of some curves, from x = 0 to end.
func plotCurves(xLabel, yLabel string, end float64, curves ...*curve) *plot.Plot {
	p, low, high := newPlot(xLabel, yLabel), math.Inf(1), math.Inf(-1)
	for _, l := range curves {
		p.Add(l)
		for _, e := range l.ys {
			low, high = min(low, e.Low), max(high, e.High)
		}
	}
	if low > high {
		low, high = 0, 0
	}
	p.X.Min, p.X.Max = 0, 1.03*max(end, 1e-3)
	span(&p.Y, low, high)
	return p
}

// LearningCurve draws a fit's losses.
func LearningCurve(points []fitting.Point) Figure {
	const million = 1e6
	panel := func(label string, of func(fitting.Loss) float64) *plot.Plot {
		exactly := func(loss fitting.Loss) stats.Estimate {
			return stats.Estimate{Mean: of(loss), Low: of(loss), High: of(loss)}
		}
		heldOut, training := &curve{color: blue}, &curve{color: vermilion}
		for _, p := range points {
			heldOut.add(float64(p.Trained)/million, exactly(p.HeldOut))
			training.add(float64(p.Trained)/million, exactly(p.Training))
		}
		return plotCurves("million positions", label, float64(points[0].Total)/million, training, heldOut)
	}
	return Figure{
		title:  "Loss during a fit",
		legend: "Blue: held-out games. Orange: a fixed sample of the positions that are trained on. Losses are cross-entropies, in nats.",
		height: 2 * panelHeight,
		draw: tile(
			panel("evaluation, face up", func(l fitting.Loss) float64 { return l.FaceUp }),
			panel("evaluation, face down", func(l fitting.Loss) float64 { return l.FaceDown }),
			panel("policy", func(l fitting.Loss) float64 { return l.Policy }),
			panel("first choice is right, %", func(l fitting.Loss) float64 { return 100 * l.FirstChoice })),
	}
}

// Climb draws the strength of a learning run's accepted weights.
func Climb(history learn.History) Figure {
	faceUp, faceDown := &curve{color: blue}, &curve{color: blue}
	for _, round := range history.Rounds {
		if round.Accepted() {
			faceUp.add(round.CPUHours, round.Rating.FaceUp.Elo())
			faceDown.add(round.CPUHours, round.Rating.FaceDown.Elo())
		}
	}
	f := Figure{
		title:  "Elo against the yardstick's weights, at equal nodes",
		legend: fmt.Sprintf("Accepted rounds: %d of %d. Bars are 95%% intervals.", len(faceUp.xs), len(history.Rounds)),
		height: 1.3 * panelHeight,
	}
	if history.Start == history.Yardstick {
		for _, l := range []*curve{faceUp, faceDown} {
			l.xs, l.ys = append([]float64{0}, l.xs...), append([]stats.Estimate{{}}, l.ys...)
		}
	}
	f.draw = tile(plotCurves("CPU hours", "Elo on contested deals", history.CPUHours, faceUp), plotCurves("CPU hours", "Elo face down", history.CPUHours, faceDown))
	return f
}
