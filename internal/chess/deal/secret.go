package deal

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/material"
)

// Secret returns what lies on each square of a position, with its face-down
// pieces in a uniformly random order.
func Secret(seed uint64, position cdc.Position) [cdc.NumSquares]cdc.Piece {
	squares, hidden := position.Setup().Squares, material.HiddenIn(position).Pieces()
	prng.Shuffle(prng.Seeded(seed), hidden)
	for s, piece := range squares {
		if piece == cdc.FaceDown {
			squares[s], hidden = hidden[0], hidden[1:]
		}
	}
	return squares
}
