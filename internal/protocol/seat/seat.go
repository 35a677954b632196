// Package seat is what every protocol offers a player: a game, and the time that
// the referee's clock allows for the next ply.
package seat

import "darkchess/cdc"

// Player chooses the moves of an engine.
type Player interface {
	// NewGame is called when a game is set up.
	NewGame()
	// Choose returns a legal move. The game has one for its side to move, though
	// it may look drawn; Choose must not keep or change it.
	Choose(game *cdc.Game, allowance Allowance) cdc.Move
}
