// Package gomoku offers free-style Gomoku on 15 × 15 squares as a [games.Game].
package gomoku

import (
	"darkchess/games"
	"darkchess/games/gomoku/internal/rules"
)

// Game describes Gomoku. A move is a square from a1 to o15, and a position its moves, as in "h8 i9".
func Game() *games.Game { return rules.Game() }
