package deal

import (
	"cmp"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Contested returns a full deal, red to move, whose result is in doubt between good engines.
// The armies start mostly apart, so that no opening melee decides the game, and a short
// search finds that neither wins material. See docs/statistics.md for what that gains.
//
// Journals resume by the seed, so this rule must never change. That is why it has
// a search of its own, and not the agent's.
func Contested(seed uint64) cdc.Position {
	random := prng.Seeded(seed)
	for {
		// A match may give either colour the first move.
		if position := opposed(random); isLevel(position) && isLevel(position.WithTurn(cdc.Black)) {
			return position
		}
	}
}

// isLevel allows the side to move a pawn for its first move.
func isLevel(position cdc.Position) bool {
	gain := materialGain(position)
	return 0 <= gain && gain <= worth[cdc.NewPiece(cdc.Red, cdc.Pawn)]
}

// opposed shuffles each army into one half of the board, with a ragged front between them.
func opposed(random *prng.Stream) cdc.Position {
	// Each square's rank is blurred by up to blur ranks, and red gets the lower half.
	const steps, blur = 16, 4
	var (
		squares [cdc.NumSquares]cdc.Square
		heights [cdc.NumSquares]int
	)
	for s := range cdc.Square(cdc.NumSquares) {
		squares[s], heights[s] = s, s.Rank()*steps+random.IntN(blur*steps)
	}
	slices.SortStableFunc(squares[:], func(a, b cdc.Square) int { return cmp.Compare(heights[a], heights[b]) })
	prng.Shuffle(random, squares[:cdc.NumSquares/2])
	prng.Shuffle(random, squares[cdc.NumSquares/2:])

	var board [cdc.NumSquares]cdc.Piece
	for i, piece := range pieceSet() {
		board[squares[i]] = piece
	}
	return faceUp(board)
}
