package deal

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Contested returns a full deal, red to move, whose result is in doubt between good engines.
// Black's army is red's turned half a circle, so neither is better placed, and the two meet
// only along a ragged front, so no opening melee decides the game. docs/statistics.md says
// what that gains.
//
// Stored runs resume by their seed, so the rule must never change, and asks no evaluation.
func Contested(seed uint64) cdc.Position {
	const half = cdc.NumSquares / 2
	// intruders is the chance, in sixteenths, that a piece on each of red's ranks is black's.
	intruders := [cdc.NumRanks / 2]int{0, 0, 1, 5}
	for random := prng.Seeded(seed); ; {
		army := pieceSet()
		prng.Shuffle(random, army[:half])
		var board [cdc.NumSquares]cdc.Piece
		for s := range cdc.Square(half) {
			owner := cdc.Red
			if random.IntN(16) < intruders[s.Rank()] {
				owner = cdc.Black
			}
			board[s] = cdc.NewPiece(owner, army[s].Kind())
			board[cdc.NumSquares-1-s] = cdc.NewPiece(owner.Opponent(), army[s].Kind())
		}
		if position := faceUp(board); position.CanMove() {
			return position
		}
	}
}
