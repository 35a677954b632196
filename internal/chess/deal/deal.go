// Package deal makes seeded start positions.
package deal

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Random returns all 32 pieces face up in a uniformly random order, with red
// to move. One seed gives one deal on every machine.
func Random(seed uint64) cdc.Position {
	pieces := pieceSet()
	prng.Shuffle(prng.Seeded(seed), pieces[:])
	return faceUp(pieces)
}

// pieceSet returns red's pieces from king to pawns, then black's.
func pieceSet() [cdc.NumSquares]cdc.Piece {
	var pieces [cdc.NumSquares]cdc.Piece
	next := 0
	for piece := range cdc.Piece(cdc.NumPieces) {
		for range piece.Kind().Count() {
			pieces[next] = piece
			next++
		}
	}
	return pieces
}

func faceUp(squares [cdc.NumSquares]cdc.Piece) cdc.Position {
	position, err := cdc.NewPosition(cdc.Setup{Squares: squares, Turn: cdc.Red})
	if err != nil {
		panic("deal: not from the piece set: " + err.Error())
	}
	return position
}
