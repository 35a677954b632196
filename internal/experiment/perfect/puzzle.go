package perfect

import (
	"slices"

	"darkchess/games"
	"darkchess/games/connect4"
	"darkchess/internal/base/prng"
)

// puzzle is a position in which some moves keep the outcome, and some do not.
type puzzle struct {
	state   games.State
	perfect []games.Move
}

// newPuzzle plays at random to between 10 and 25 stones; with fewer, solving is slow.
// It leaves out positions that take no search: a move wins at once, or all but one lose at once.
func newPuzzle(truth *connect4.Solver, random *prng.Stream) puzzle {
	for {
		state, _ := connect4.Game().Parse("") // the usual start
		for stones := 10 + random.IntN(16); stones > 0 && !state.Result().Over(); stones-- {
			moves := state.AppendMoves(nil)
			state.Play(moves[random.IntN(len(moves))])
		}
		if winsAtOnce(state) || len(movesAfterWhich(state, func() bool { return !winsAtOnce(state) })) < 2 {
			continue
		}
		outcome := truth.Outcome(state)
		perfect := movesAfterWhich(state, func() bool { return -truth.Outcome(state) == outcome })
		if len(perfect) < len(state.AppendMoves(nil)) {
			return puzzle{state, perfect}
		}
	}
}

func winsAtOnce(state games.State) bool {
	return len(movesAfterWhich(state, func() bool { return state.Result().Value < 0 })) > 0
}

func movesAfterWhich(state games.State, holds func() bool) []games.Move {
	return slices.DeleteFunc(state.AppendMoves(nil), func(move games.Move) bool {
		state.Play(move)
		defer state.Undo()
		return !holds()
	})
}
