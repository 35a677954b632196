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

// trace is the path of a quantity through a run, among labelled levels.
type trace struct {
	steps  []int
	values []float64
	levels []level
}

type level struct {
	value float64
	label string
}

// plot shows the whole path, and at least the values from low to high.
func (t trace) plot(stepLabel, valueLabel string, low, high float64) *plot.Plot {
	p := newPlot(stepLabel, valueLabel)
	p.X.Min, p.X.Max = 0, 1.03*float64(max(1, slices.Max(t.steps)))
	p.X.Tick.Marker = plot.TickerFunc(func(low, high float64) []plot.Tick {
		return slices.DeleteFunc(roundTicks(low, max(high, 4)), func(t plot.Tick) bool { return t.Value > high })
	})
	span(&p.Y, min(low, slices.Min(t.values)), max(high, slices.Max(t.values)))
	p.Add(t)
	return p
}

// Plot implements [plot.Plotter].
func (t trace) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for _, l := range t.levels {
		c.StrokeLine2(dashed, c.Min.X, y(l.value), c.Max.X, y(l.value))
		c.FillText(aligned(style(smallText, muted), draw.XLeft, draw.YBottom), vg.Point{X: c.Min.X + 4, Y: y(l.value) + 3}, l.label)
	}
	path := make([]vg.Point, len(t.steps))
	for i, step := range t.steps {
		path[i] = vg.Point{X: x(float64(step)), Y: y(t.values[i])}
	}
	c.StrokeLines(draw.LineStyle{Color: blue, Width: 1}, path)
	diamond(c, path[len(path)-1], 4, vermilion)
}

// sprt draws the log-likelihood ratio between the test's bounds.
func sprt(s *summary.SPRT) Figure {
	accepts := func(elo float64) string { return "accepts " + minus(fmt.Sprint(elo)) + " " + s.Unit() }
	t := trace{steps: []int{0}, values: []float64{0}, levels: []level{{s.Lower, accepts(s.Elo0)}, {s.Upper, accepts(s.Elo1)}}}
	for _, step := range s.Trace {
		t.steps, t.values = append(t.steps, step.Games), append(t.values, step.LLR)
	}
	outcome := map[summary.Decision]string{
		summary.AcceptH0:  accepts(s.Elo0),
		summary.AcceptH1:  accepts(s.Elo1),
		summary.Undecided: "is undecided",
	}[s.Decision]
	return Figure{
		title: "The sequential test " + outcome,
		legend: fmt.Sprintf("Dashed: the bounds for error rates α = %g and β = %g. Diamond: the last ratio, %s. "+
			"Elo %s; the 95%% interval does not allow for stopping early.",
			s.Alpha, s.Beta, Decimal(s.LLR, 2), Elo(s.Result.Elo)),
		height: 1.3 * panelHeight,
		draw:   tile(t.plot("games", "log-likelihood ratio", s.Lower, s.Upper+0.1*math.Abs(s.Upper))),
	}
}

// tune draws each parameter's path, and the scores that confirm the result or not.
func tune(run *summary.Tune) Figure {
	var panels []*plot.Plot
	for i, param := range run.Params {
		t := trace{steps: []int{0}, values: []float64{param.Start}, levels: []level{{param.Start, ""}}}
		for _, step := range run.Trace {
			t.steps, t.values = append(t.steps, step.Iteration), append(t.values, step.Values[i])
		}
		panels = append(panels, t.plot("iteration", fmt.Sprintf("%s (tuned to %g%s)", param.Name, param.Tuned, param.Unit), param.Start, param.Start))
	}
	legend := "Dashed: the default, where the search began. Diamond: the last step."
	if c := run.Confirmation; c != nil {
		items := []dot{{label: "default", Estimate: c.Default.Score, isDefault: true}, {label: "tuned", Estimate: c.Chosen.Score}}
		panels = append(panels, dots{items: items}.plot("setting, on fresh games", scoreLabel))
		legend += " Bars are 95% intervals." + confirmed(c)
	} else {
		legend += " The result was not confirmed on fresh games."
	}
	return Figure{
		title:  "Parameters during tuning",
		legend: legend,
		height: vg.Length((len(panels)+1)/2) * panelHeight,
		draw:   tile(panels...),
	}
}
