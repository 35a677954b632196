// Package catalog lists the side games, and reads their start positions.
package catalog

import (
	"fmt"
	"strings"

	"darkchess/games"
	"darkchess/games/checkers"
	"darkchess/games/connect4"
	"darkchess/games/gomoku"
)

// all is the one place where a new game is entered.
var all = []*games.Game{connect4.Game(), gomoku.Game(), checkers.Game()}

// DarkChess is the name of the main game, which is none of these.
const DarkChess = "darkchess"

// SearchEngine is the bundled program that plays every side game, by MCTS.
const SearchEngine = "mcts"

// All returns the games.
func All() []*games.Game { return all }

// Names returns their names.
func Names() []string {
	var names []string
	for _, game := range all {
		names = append(names, game.Name)
	}
	return names
}

// Find returns the game of a name, or nil.
func Find(name string) *games.Game {
	for _, game := range all {
		if game.Name == name {
			return game
		}
	}
	return nil
}

// Choose reads a user's choice of game. Dark chess is nil.
func Choose(name string) (*games.Game, error) {
	game := Find(name)
	if game == nil && name != DarkChess {
		return nil, fmt.Errorf("%q is not a game: want %s or %s", name, strings.Join(Names(), ", "), DarkChess)
	}
	return game, nil
}

// Verdict words the result of a game that is over, as in "red wins (four in a row)".
func Verdict(game *games.Game, state games.State) string {
	result, outcome := state.Result(), "draw"
	if result.Value != 0 {
		outcome = game.Colors[state.Turn()^(1-result.Value)/2] + " wins"
	}
	return fmt.Sprintf("%s (%s)", outcome, strings.ReplaceAll(result.Ending, "-", " "))
}
