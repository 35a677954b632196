package games

import "darkchess/mcts"

// Chancy is a [State] of a game with dice or cards, whose fall both players see.
//
// At the start, and after any move, one outcome of chance may be due. Two dice are one outcome.
// Until it is played, AppendMoves lists the outcomes, Play, Undo, MoveText and ParseMove treat them as moves,
// and Turn and Result are for the side that moves next.
type Chancy interface {
	// AwaitsChance reports whether an outcome is due. None is once the game is over.
	AwaitsChance() bool
	// Probability returns that of an outcome that is due.
	Probability(outcome Move) float64
}

// AwaitsChance reports whether a state is [Chancy], and an outcome is due.
func AwaitsChance(state State) bool {
	chancy, is := state.(Chancy)
	return is && chancy.AwaitsChance()
}

// RandomMove returns an outcome by its probability if one is due, and else any legal move. It takes one random number.
func RandomMove(state State, random mcts.Random) Move {
	moves := state.AppendMoves(nil)
	if AwaitsChance(state) {
		return mcts.DrawOutcome(state.(Chancy), moves, random)
	}
	return moves[int(random.Float64()*float64(len(moves)))]
}
