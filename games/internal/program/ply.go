package program

import (
	"fmt"
	"time"

	"darkchess/games/internal/sideplayer"
	"darkchess/internal/protocol"
)

// Within returns the user's budget, cut to a referee's limit less a margin for a busy machine.
func (o *Options) Within(limit time.Duration) protocol.Budget {
	const margin = 30 * time.Millisecond
	limit = max(limit/2, limit-limit/10-margin)
	if o.Budget.Time > 0 {
		limit = min(limit, o.Budget.Time)
	}
	budget := o.Budget
	budget.Time = limit
	return budget
}

// Report returns the log line from which the referee takes a ply's figures.
func Report(move string, choice sideplayer.Choice) string {
	text := fmt.Sprintf("move %s value %+.3f", move, choice.Value)
	for i, count := range []int{choice.Iterations, choice.Playouts, choice.Nodes, choice.Depth} {
		if count > 0 {
			text += fmt.Sprint([]string{" iterations ", " playouts ", " nodes ", " depth "}[i], count)
		}
	}
	return text + choice.Visits
}
