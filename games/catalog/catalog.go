// Package catalog holds the side games that this process knows, and the settings of their search.
// It is for this project's programs, and no part of the promised library.
package catalog

import (
	"darkchess/games"
	"darkchess/games/checkers"
	"darkchess/games/connect4"
	"darkchess/games/gomoku"
	"darkchess/internal/ai/uniform"
)

// SearchEngine is the bundled engine that plays every side game, by MCTS.
const SearchEngine = "mcts"

var (
	all      = []*games.Game{connect4.Game(), gomoku.Game(), checkers.Game()}
	search   = uniform.DefaultSettings()
	replaced bool
)

// Replace puts the games of a user's program in the place of the project's, dark chess included. It must come before any other use.
func Replace(own []*games.Game, settings uniform.Settings) {
	all, search, replaced = own, settings, true
}

// Replaced reports whether this is a user's program. Such a one is its own [SearchEngine], when that is its first argument.
func Replaced() bool { return replaced }

// All returns the games.
func All() []*games.Game { return all }

// Find returns the game of a name, or nil.
func Find(name string) *games.Game {
	for _, game := range all {
		if game.Name == name {
			return game
		}
	}
	return nil
}

// Search returns the defaults of the [SearchEngine].
func Search() uniform.Settings { return search }
