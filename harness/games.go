package harness

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/internal/base/prng"
	"darkchess/internal/referee/arena"
)

// completeGames returns copies with their defaults filled in.
func completeGames(given []*games.Game) (list []*games.Game, err error) {
	if len(given) == 0 || slices.Contains(given, nil) {
		return nil, errors.New("a program needs one game or more, and none may be nil")
	}
	for _, game := range given {
		if err := checkGame(game, list); err != nil {
			return nil, fmt.Errorf("the game %q: %w", game.Name, err)
		}
		g := *game
		g.Engine = catalog.SearchEngine // no other lies beside this program
		g.Colors, g.MoveLimit = cmp.Or(g.Colors, [2]string{"first", "second"}), cmp.Or(g.MoveLimit, arena.DefaultPlyLimit)
		g.TypicalPlies, g.TypicalPlayout = cmp.Or(g.TypicalPlies, 40), cmp.Or(g.TypicalPlayout, 5*time.Microsecond)
		if g.Opening == nil {
			g.Opening = func(intN func(int) int) games.State { return randomOpening(game, prng.Seeded(uint64(intN(1<<30)))) }
		}
		list = append(list, &g)
	}
	return list, nil
}

func checkGame(game *games.Game, earlier []*games.Game) error {
	_, noRules := cdc.ParseRules(game.Name) // a journal has one field for a game and for the rules of dark chess
	switch {
	case game.Name == arena.DarkChess || noRules == nil || slices.ContainsFunc(earlier, func(g *games.Game) bool { return g.Name == game.Name }):
		return errors.New("its name is taken")
	case game.MoveSpace < 1 || game.MoveSpace > 1<<16:
		return errors.New("its MoveSpace must be above every move, and at most 65536")
	case game.Colors != [2]string{} && (game.Colors[0] == game.Colors[1] || !word.MatchString(game.Colors[0]) || !word.MatchString(game.Colors[1])):
		return errors.New(`its Colors must be two different words in small letters, such as "red" and "blue"`)
	case game.Parse == nil:
		return errors.New("it has no Parse")
	}
	switch start, err := game.Parse(""); {
	case err != nil:
		return fmt.Errorf("its Parse must take empty text for the usual start: %w", err)
	case start == nil || start.Result().Over():
		return errors.New("its usual start is no game in progress")
	}
	return checkWord(game.Name)
}

// randomOpening plays a few moves, but none that ends the game.
func randomOpening(game *games.Game, random *prng.Stream) games.State {
	const plies = 4
	state, _ := game.Parse("") // checkGame has tried it
	for played := 0; played < plies; {
		if !games.AwaitsChance(state) {
			played++
		}
		if state.Play(games.RandomMove(state, random)); state.Result().Over() {
			state.Undo()
			break
		}
	}
	return state
}
