// Package protocol is what every protocol offers a player: a game, and what it
// may spend on the next ply. Each protocol is a package below this one.
package protocol

import "darkchess/cdc"

// Player chooses the moves of an engine.
type Player interface {
	// NewGame is called when a game is set up.
	NewGame()
	// Choose returns a legal move. The game has one for its side to move, though
	// it may look drawn; Choose must not keep or change it.
	Choose(game *cdc.Game, allowance Allowance) cdc.Move
}
