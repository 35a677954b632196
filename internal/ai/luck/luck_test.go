package luck

import (
	"math"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
)

func luckAfter(t *testing.T, start cdc.Position, plies ...cdc.Ply) float64 {
	t.Helper()
	game := cdc.NewGame(start, cdc.HW2)
	for _, ply := range plies {
		if err := game.Play(ply); err != nil {
			t.Fatal(err)
		}
	}
	return Of(game)
}

func flip(square cdc.Square, piece cdc.Piece) cdc.Ply {
	return cdc.Ply{Move: cdc.NewMove(square, square), Revealed: piece}
}

func TestAFlipsLuckAveragesZero(t *testing.T) {
	for _, start := range []cdc.Position{cdc.Initial(), deal.Covered(1, deal.Random(1), 12), deal.Covered(2, deal.Sparse(2), 3)} {
		moves := start.AppendMoves(nil)
		var sum, largest float64
		for piece := range cdc.Piece(cdc.NumPieces) {
			for _, move := range moves {
				if move.IsFlip() && start.Hidden(piece) > 0 {
					luck := luckAfter(t, start, flip(move.To(), piece))
					sum, largest = sum+float64(start.Hidden(piece))*luck, max(largest, luck)
					break
				}
			}
		}
		if math.Abs(sum) > 1e-9 || largest == 0 {
			t.Errorf("%v: the sum is %v, and the largest %v", start, sum, largest)
		}
	}
}

func TestTheSecondSidesBadLuckIsTheFirstsGoodLuck(t *testing.T) {
	guard := flip(9, cdc.NewPiece(cdc.Red, cdc.Guard))
	first := luckAfter(t, cdc.Initial(), guard)
	prey := luckAfter(t, cdc.Initial(), guard, flip(10, cdc.NewPiece(cdc.Black, cdc.Minister))) - first
	hunter := luckAfter(t, cdc.Initial(), guard, flip(10, cdc.NewPiece(cdc.Black, cdc.King))) - first
	if prey <= 0 || hunter >= 0 {
		t.Errorf("a minister beside our guard brings %v, and the king %v", prey, hunter)
	}
}

func TestAGameWithNoFlipHasNoLuck(t *testing.T) {
	start := deal.Random(1)
	if luck := luckAfter(t, start, cdc.Ply{Move: start.AppendMoves(nil)[0]}); luck != 0 {
		t.Error(luck)
	}
}
