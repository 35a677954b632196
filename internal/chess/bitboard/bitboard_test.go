package bitboard

import "testing"

func TestJumpsFindTheSecondPieceEachWay(t *testing.T) {
	// From b3: up over b4 to b7, down over b2 to b1, and right over c3 to d3.
	const b1, b2, a3, b3, c3, d3, b4, b7, b8 = 1, 5, 8, 9, 10, 11, 13, 25, 29
	occupied := uint32(1<<b1 | 1<<b2 | 1<<a3 | 1<<b3 | 1<<c3 | 1<<d3 | 1<<b4 | 1<<b7 | 1<<b8)
	if got, want := Jumps[uint8](b3, occupied), uint32(1<<b1|1<<d3|1<<b7); got != want {
		t.Errorf("got %032b, want %032b", got, want)
	}
}
