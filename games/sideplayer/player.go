// Package sideplayer says what a player of a side game is, and makes one of package mcts.
package sideplayer

import (
	"time"

	"darkchess/games"
)

// Player chooses moves.
type Player interface {
	// Choose is given a game that is not over, and leaves it as it was.
	Choose(game *games.Game, state games.State, budget Budget) Choice
}

// Choice is a move, and what is known of it.
type Choice struct {
	Move games.Move
	// Value runs from -1 to 1, for the mover.
	Value float64
	// A search reports the counts that it has.
	Playouts, Nodes, Depth int
}

// Budget is what a move may cost: Playouts, or else Time.
type Budget struct {
	Time     time.Duration
	Playouts int
}

// Share returns a part of the budget, in percent.
func (b Budget) Share(percent int) Budget {
	return Budget{b.Time / 100 * time.Duration(percent), max(min(1, b.Playouts), b.Playouts*percent/100)}
}

// Start returns the test for whether the budget is spent, in a search that does
// perPlayout units of work in the time of a playout.
func (b Budget) Start(perPlayout float64) func(work int) bool {
	if b.Playouts > 0 {
		limit := int(float64(b.Playouts) * perPlayout)
		return func(work int) bool { return work >= limit }
	}
	deadline := time.Now().Add(b.Time)
	return func(int) bool { return time.Until(deadline) <= 0 }
}
