// Package sideplayer says what a player of a side game is, and makes one of package mcts.
package sideplayer

import (
	"darkchess/games"
	"darkchess/internal/protocol"
)

// Player chooses moves.
type Player interface {
	// Choose is given a game that is not over, and leaves it as it was.
	Choose(game *games.Game, state games.State, budget protocol.Budget) Choice
}

// Choice is a move, and what is known of it.
type Choice struct {
	Move games.Move
	// Value runs from -1 to 1, for the mover.
	Value float64
	// A search reports the counts that it has.
	Playouts, Nodes, Depth int
}
