package deal

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Covered turns up to count random pieces of a face-up position face down, which gives
// tests a position of the whole game with few outcomes.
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
