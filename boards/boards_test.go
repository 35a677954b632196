package boards

import (
	"crypto/sha256"
	"fmt"
	"testing"

	"darkchess/cdc"
)

// Scores are compared across versions, so the boards must never change.
func TestTheTenBoardsAreFullFaceUpAndFrozen(t *testing.T) {
	const frozen = "038db6bbf6612a5f"
	all, err := All()
	if err != nil || len(all) != 10 {
		t.Fatalf("%d boards (%v)", len(all), err)
	}
	for _, board := range all {
		if board.Position.Bitboard(cdc.Empty)|board.Position.Bitboard(cdc.FaceDown) != 0 {
			t.Errorf("board %s is not full and face up: %v", board.Name, board.Position)
		}
	}
	if got := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, all))); got != frozen {
		t.Errorf("the boards' checksum is %s, want %s", got, frozen)
	}
}
