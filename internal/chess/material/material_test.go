package material

import (
	"testing"

	"darkchess/cdc"
)

func TestASetCountsPiecesWhateverTheirOrder(t *testing.T) {
	pawn, guard := cdc.NewPiece(cdc.Red, cdc.Pawn), cdc.NewPiece(cdc.Black, cdc.Guard)
	s := Set(0).With(pawn).With(guard).With(pawn).With(guard).With(guard).Without(pawn)
	if s != Set(0).With(guard).With(guard).With(pawn) || s.String() != "Pgg" || s.Swapped().String() != "GGp" || s.Lead(cdc.Red) != 1-540 {
		t.Errorf("the set is %v, with a lead of %d", s, s.Lead(cdc.Red))
	}
}
