package figure

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"darkchess/internal/base/prng"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// generators draws each generator's two speeds and its score under each budget.
func generators(g *summary.Generators, opponent string) Figure {
	panel := func(label string, zero bool, value func(row int) stats.Estimate) *plot.Plot {
		list := dots{sideways: true, zero: zero}
		for i, row := range g.Rows {
			list.items = append(list.items, dot{label: row.Name, Estimate: value(i), isDefault: row.Name == prng.Default})
		}
		return list.plot("generator", label)
	}
	var panels []*plot.Plot
	if g.Timed() {
		panels = append(panels,
			panel("million numbers a second", true, func(i int) stats.Estimate { return InUnits(g.Rows[i].NumbersPerSecond, 1e6) }),
			panel("thousand playouts a second", true, func(i int) stats.Estimate { return InUnits(g.Rows[i].PlayoutsPerSecond, 1e3) }))
	}
	legend := "Bars are 95% intervals: of repeated timings for a speed, and over pairs of games for a score. Grey band: the default."
	for _, c := range []*summary.Comparison{g.EqualPlayouts, g.EqualTime} {
		if c != nil {
			panels = append(panels, panel("score against "+opponent+", at "+c.Budget.String(), false, func(i int) stats.Estimate { return c.Points[i].Score }))
			legend += fmt.Sprintf(" Each generator played %s games at %s.", Count(c.Points[0].Games), c.Budget)
		}
	}
	return Figure{
		title:  "Random number generators",
		legend: legend,
		height: vg.Length((len(panels)+1)/2) * listHeight(len(g.Rows)),
		draw:   tile(panels...),
	}
}

// InUnits divides an estimate by a unit, such as a million.
func InUnits(e stats.Estimate, unit float64) stats.Estimate {
	return stats.Estimate{Mean: e.Mean / unit, Low: e.Low / unit, High: e.High / unit}
}
