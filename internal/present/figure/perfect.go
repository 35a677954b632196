package figure

import (
	"fmt"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"

	"darkchess/internal/results/summary"
)

// perfect draws a panel for each c, all on one scale.
func perfect(p *summary.Perfect) Figure {
	var panels []*plot.Plot
	for i, c := range p.C {
		items := make([]dot, len(p.Playouts))
		for j, playouts := range p.Playouts {
			items[j] = dot{label: Count(playouts), Estimate: p.Percent[i][j]}
		}
		panels = append(panels, dots{items: items, joined: true}.plot(fmt.Sprintf("%s, with c = %g", p.Unit(), c), "perfect moves (%)"))
	}
	low := 100.0
	for _, panel := range panels {
		low = min(low, panel.Y.Min)
	}
	for _, panel := range panels {
		panel.Y.Min, panel.Y.Max = low, 101
	}
	return Figure{
		title: "How often MCTS finds a perfect move",
		legend: fmt.Sprintf("A perfect move keeps the outcome that the solver proves. Every position has a move that does not; "+
			"a random move is perfect in %s%%. Bars are 95%% intervals.", Decimal(p.Chance, 0)),
		height: panelHeight * vg.Length((len(panels)+1)/2),
		draw:   tile(panels...),
	}
}
