// Package checkers offers American checkers (English draughts) as a [games.Game].
package checkers

import (
	"darkchess/games"
	"darkchess/games/checkers/internal/rules"
)

// Game describes checkers. A position is a PDN FEN or a diagram, and a move is written as in PDN.
func Game() *games.Game { return rules.Game() }
