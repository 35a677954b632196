package deal

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"darkchess/cdc"
)

func TestContestedDealsNeverChange(t *testing.T) {
	hash := sha256.New()
	for seed := range uint64(1000) {
		fmt.Fprintln(hash, Contested(seed))
	}
	if got := fmt.Sprintf("%x", hash.Sum(nil)[:8]); got != "77905df5176e4c09" {
		t.Errorf("the deals of stored runs have changed: %s", got)
	}
}

func TestAContestedDealIsTheSameForEitherColour(t *testing.T) {
	const deals = 5000
	seen := map[cdc.Position]bool{}
	for seed := range uint64(deals) {
		position := Contested(seed)
		seen[position] = true
		for s := range cdc.Square(cdc.NumSquares) {
			if piece := position.At(s); position.At(cdc.NumSquares-1-s) != cdc.NewPiece(piece.Color().Opponent(), piece.Kind()) {
				t.Fatalf("%v is lopsided at %v", position, s)
			}
		}
		if !position.CanMove() || !position.WithTurn(cdc.Black).CanMove() {
			t.Fatalf("%v is over already", position)
		}
	}
	if len(seen) != deals {
		t.Errorf("only %d of %d deals differ", len(seen), deals)
	}
}
