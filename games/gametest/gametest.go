// Package gametest checks that a game keeps the promises of [games.State], on which the search and the referee rely.
package gametest

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"darkchess/games"
	"darkchess/internal/base/prng"
)

// Check plays some random games, always the same ones, and describes the first fault that it finds.
func Check(game *games.Game) error {
	for seed := range uint64(25) {
		random := prng.Seeded(seed)
		state, err := game.Parse("")
		if game.Opening != nil {
			state = game.Opening(random.IntN)
		} else if err != nil {
			return fmt.Errorf("%s: the usual start: %w", game.Name, err)
		}
		if err := playAtRandom(game, state, random); err != nil {
			return fmt.Errorf("%s, at %q: %w", game.Name, state, err)
		}
	}
	return nil
}

func snapshot(s games.State) string {
	return fmt.Sprint(s, s.Turn(), s.Result(), games.AwaitsChance(s), s.AppendMoves(nil), s.Diagram())
}

func playAtRandom(game *games.Game, state games.State, random *prng.Stream) error {
	const longestGame = 10_000
	var before, names []string
	for moves := state.AppendMoves(nil); len(moves) > 0; moves = state.AppendMoves(nil) {
		if len(before) == longestGame {
			return fmt.Errorf("the game has not ended after %d plies: give it a rule that draws", longestGame)
		}
		if err := errors.Join(checkPosition(game, state), checkMoves(game, state, moves)); err != nil {
			return err
		}
		move := games.RandomMove(state, random)
		before, names = append(before, snapshot(state)), append(names, state.MoveText(move))
		if err := play(state, move); err != nil {
			return err
		}
		// Most earlier moves are no longer legal. None may be read unless it is.
		old := names[random.IntN(len(names))]
		if read, err := state.ParseMove(old); err == nil && !slices.Contains(state.AppendMoves(nil), read) {
			return fmt.Errorf("ParseMove takes the illegal %q", old)
		}
	}
	switch result := state.Result(); {
	case !result.Over() || result.Value*result.Value > 1 || games.AwaitsChance(state):
		return fmt.Errorf("there is no move, so want an Ending, a Value from -1 to 1 and no chance due; the result is %+v", result)
	case len(before) == 0:
		return errors.New("the game is over at its start")
	}
	for _, want := range slices.Backward(before) {
		if state.Undo(); snapshot(state) != want {
			return fmt.Errorf("after Undo it is\n%s\nand not\n%s", snapshot(state), want)
		}
	}
	return nil
}

func play(state games.State, move games.Move) error {
	turn, byChance := state.Turn(), games.AwaitsChance(state)
	switch state.Play(move); {
	case byChance && (state.Turn() != turn || games.AwaitsChance(state)):
		return errors.New("an outcome of chance must leave the turn as it is, and no second outcome due")
	case !byChance && state.Turn() != 1-turn:
		return errors.New("the turn did not pass: if a side moves twice, give the other a move that passes")
	}
	return nil
}

func checkPosition(game *games.Game, state games.State) error {
	if state.Result() != (games.Result{}) {
		return errors.New("a game with moves has a result")
	}
	if text := state.String(); strings.Join(strings.Fields(text), " ") != text {
		return errors.New("want the position on one line, with single spaces between its words")
	}
	if copied, err := game.Parse(state.String()); err != nil || snapshot(copied) != snapshot(state) {
		return errors.Join(errors.New("the position does not read back"), err)
	}
	return nil
}

func checkMoves(game *games.Game, state games.State, moves []games.Move) error {
	total := 0.0
	for i, move := range moves {
		text := state.MoveText(move)
		switch read, err := state.ParseMove(text); {
		case err != nil || read != move || !slices.Equal(strings.Fields(text), []string{text}):
			return errors.Join(fmt.Errorf("move %d is written %q, which is not one word that reads back as it", move, text), err)
		case int(move) >= game.MoveSpace || slices.Index(moves, move) != i:
			return fmt.Errorf("move %d, %q, is listed twice or is not below MoveSpace", move, text)
		case games.AwaitsChance(state):
			total += state.(games.Chancy).Probability(move)
		case !(0 <= state.Promise(move) && state.Promise(move) <= 1):
			return fmt.Errorf("the promise of %q is %g, and not from 0 to 1", text, state.Promise(move))
		}
	}
	if games.AwaitsChance(state) && !(math.Abs(total-1) < 1e-9) {
		return fmt.Errorf("the outcomes' probabilities add up to %g, not 1", total)
	}
	return nil
}
