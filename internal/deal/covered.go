package deal

import (
	"darkchess/cdc"
	"darkchess/internal/material"
	"darkchess/internal/prng"
)

// Covered turns up to count random pieces of a face-up position face down.
func Covered(seed uint64, position cdc.Position, count int) cdc.Position {
	setup := position.Setup()
	var pieces []*cdc.Piece
	for s, piece := range setup.Squares {
		if piece.FaceUp() {
			pieces = append(pieces, &setup.Squares[s])
		}
	}
	prng.Shuffle(prng.Seeded(seed), pieces)
	for _, piece := range pieces[:min(count, len(pieces))] {
		setup.Hidden[*piece]++
		*piece = cdc.FaceDown
	}
	covered, err := cdc.NewPosition(setup)
	if err != nil {
		panic("deal: covering changed the pieces: " + err.Error())
	}
	return covered
}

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
