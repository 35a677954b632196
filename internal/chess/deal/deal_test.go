package deal

import (
	"testing"

	"darkchess/cdc"
)

// likeness returns the share of vertical neighbours that are alike, over many deals.
func likeness(clustering Clustering, alike func(a, b cdc.Piece) bool) float64 {
	const deals, pairs = 200, cdc.NumSquares - cdc.NumFiles
	count := 0.0
	for seed := range uint64(deals) {
		position := Clustered(seed, clustering)
		for s := range cdc.Square(pairs) {
			if alike(position.At(s), position.At(s+cdc.NumFiles)) {
				count++
			}
		}
	}
	return count / deals / pairs
}

func TestEachClusteringGathersItsOwnTrait(t *testing.T) {
	colour := func(a, b cdc.Piece) bool { return a.Color() == b.Color() }
	strength := func(a, b cdc.Piece) bool { return (a.Kind() <= cdc.Rook) == (b.Kind() <= cdc.Rook) }
	for _, clustering := range []Clustering{{0, 0}, {1, 0}, {0, 1}} {
		byColour, byStrength := likeness(clustering, colour), likeness(clustering, strength)
		if (byColour > 0.6) != (clustering.Colour == 1) || (byStrength > 0.6) != (clustering.Strength == 1) {
			t.Errorf("%+v: %.2f alike in colour, %.2f in strength", clustering, byColour, byStrength)
		}
	}
}

func TestRandomPutsTheKingAnywhere(t *testing.T) {
	var seen uint32
	for seed := range uint64(300) {
		seen |= Random(seed).Bitboard(cdc.NewPiece(cdc.Red, cdc.King))
	}
	if seen != ^uint32(0) {
		t.Errorf("the red king stood only on %032b", seen)
	}
}
