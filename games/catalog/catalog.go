// Package catalog lists the side games, for this project's programs. It is no part of the promised library.
package catalog

import (
	"darkchess/games"
	"darkchess/games/checkers"
	"darkchess/games/connect4"
	"darkchess/games/gomoku"
)

// all is the one place where a new game is entered.
var all = []*games.Game{connect4.Game(), gomoku.Game(), checkers.Game()}

// SearchEngine is the bundled program that plays every side game, by MCTS.
const SearchEngine = "mcts"

// All returns the games.
func All() []*games.Game { return all }
