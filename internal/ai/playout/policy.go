package playout

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Coin is the side of the policy's coin that prefers captures. Either is fair.
// A preset keeps the one that it was measured with, since seeded games depend on it.
type Coin int

// The sides of the coin.
const (
	Heads Coin = iota
	Tails
)

// RandomMove is the playout policy, which is the baseline's: half of the time a
// capture if there is one, and otherwise any of the legal moves.
//
// The kernels repeat it for face-up boards, for speed: BenchmarkRun compares them with it.
func RandomMove(moves []cdc.Move, squares *[cdc.NumSquares]cdc.Piece, random *prng.Stream, capturesOn Coin) cdc.Move {
	captures := make([]cdc.Move, 0, cdc.MaxMoves)
	for _, move := range moves {
		if squares[move.To()].FaceUp() {
			captures = append(captures, move)
		}
	}
	if len(captures) > 0 && Coin(random.IntN(2)) == capturesOn {
		moves = captures
	}
	return moves[random.IntN(len(moves))]
}
