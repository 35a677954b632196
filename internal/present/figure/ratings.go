package figure

import (
	"fmt"

	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// ratings lists the players down the page, best first.
func ratings(r *summary.Ratings) Figure {
	var items []dot
	legend := fmt.Sprintf("Diamond: the anchor, %s. Bars are 95%% intervals of the distance from it.", r.Anchor)
	for _, player := range r.Players {
		item := dot{label: player.Name, Estimate: player.Elo}
		switch player.Kind {
		case stats.Unknown:
			legend += fmt.Sprintf(" The games do not place %s.", player.Name)
			continue
		case stats.Anchor:
			item.mark = singled
		case stats.LowerBound, stats.UpperBound:
			item.mark, item.Unbounded = hollow, true
			legend += fmt.Sprintf(" The ring of %s is only its %s.", player.Name, player.Kind)
		}
		items = append(items, item)
	}
	return Figure{
		title: "Ratings", legend: legend, height: listHeight(len(items)),
		draw: tile(dots{items: items, sideways: true, zero: true, longLabels: true}.plot("", "Elo")),
	}
}
