package deal

import (
	"slices"

	"darkchess/cdc"
)

const (
	// judgeDepth plies are searched in full. Then come judgeCaptures more captures, and then only recaptures.
	judgeDepth, judgeCaptures = 4, 4
	// everything is more than a side can lose.
	everything = 1000
)

// worth is what a piece is worth in play, from the king to a pawn, and then a square with none.
var worth = [cdc.NumPieces + 1]int{
	55, 50, 25, 10, 8, 30, 8,
	55, 50, 25, 10, 8, 30, 8,
}

// materialGain returns the worth that the side to move wins in a face-up position, by a short alpha-beta search.
func materialGain(position cdc.Position) int {
	return search(position, judgeDepth, -everything, everything, 0)
}

// search returns a gain, which outside the window is only a bound. last is where the last move went.
func search(position cdc.Position, depth, alpha, beta int, last cdc.Square) int {
	best := -everything
	if depth <= 0 {
		if best = 0; best >= beta {
			return best
		}
	}
	prize := func(move cdc.Move) int { return worth[position.At(move.To())] }
	var buffer [cdc.MaxMoves]cdc.Move
	moves := slices.DeleteFunc(position.AppendMoves(buffer[:0]), func(move cdc.Move) bool {
		return depth <= 0 && prize(move) == 0 || depth <= -judgeCaptures && move.To() != last
	})
	slices.SortFunc(moves, func(a, b cdc.Move) int { return prize(b) - prize(a) })
	for _, move := range moves {
		won := prize(move)
		if depth <= 0 && won <= alpha { // the opponent may stop here, so no capture brings more than its prize
			return max(best, won)
		}
		best = max(best, won-search(position.After(cdc.Ply{Move: move}), depth-1, won-beta, won-max(alpha, best), move.To()))
		if best >= beta {
			break
		}
	}
	return best
}
