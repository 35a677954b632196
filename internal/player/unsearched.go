package player

import (
	"math"

	"darkchess/cdc"
	"darkchess/internal/prng"
)

// chooseUnsearched picks a ply where pieces are face down, which the search
// does not model: the one that wins the most material after the opponent's best
// capture in reply. Among equals it flips, at random.
func chooseUnsearched(position cdc.Position, random *prng.Stream) cdc.Move {
	moves := position.AppendMoves(nil)
	prng.Shuffle(random, moves)
	best, bestGain := moves[0], math.MinInt
	for _, move := range moves {
		var gain int
		if move.IsFlip() {
			gain = -bestCapture(position.WithTurn(position.Turn().Opponent()))
		} else {
			gain = captureValue(position, move) - bestCapture(position.After(cdc.Ply{Move: move}))
		}
		if gain > bestGain || gain == bestGain && move.IsFlip() {
			best, bestGain = move, gain
		}
	}
	return best
}

func bestCapture(position cdc.Position) int {
	best := 0
	for _, move := range position.AppendMoves(nil) {
		best = max(best, captureValue(position, move))
	}
	return best
}

func captureValue(position cdc.Position, move cdc.Move) int {
	if victim := position.At(move.To()); victim.FaceUp() {
		return victim.Kind().Value()
	}
	return 0
}
