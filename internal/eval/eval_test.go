package eval

import (
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/deal"
	"darkchess/internal/material"
)

func bundledEvaluator(t testing.TB) *Evaluator {
	t.Helper()
	weights, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	return New(weights)
}

func boardOf(setup cdc.Setup) Board {
	b := Board{Squares: setup.Squares, Living: material.Of(&setup.Squares), Turn: setup.Turn}
	for s, piece := range setup.Squares {
		if piece.FaceUp() {
			b.Sides[piece.Color()] |= 1 << s
		}
	}
	return b
}

func forecastOf(e *Evaluator, setup cdc.Setup) (forecast Forecast) {
	var sums Sums
	board := boardOf(setup)
	e.Refresh(&sums, &board.Squares)
	e.Forecast(&forecast, &board, &sums)
	return forecast
}

func TestUpdatesEqualARefreshOnBothKernels(t *testing.T) {
	e, portable := bundledEvaluator(t), bundledEvaluator(t)
	portable.vector = false
	for seed := range uint64(100) {
		position := deal.Sparse(seed)
		start := position.Setup().Squares
		var before, after Sums
		e.Refresh(&before, &start)
		for _, move := range position.AppendMoves(nil) {
			next := position.After(cdc.Ply{Move: move}).Setup()
			board, want := boardOf(next), forecastOf(portable, next)
			for _, kernel := range []*Evaluator{e, portable} {
				var got Forecast
				kernel.Update(&after, &before, &board.Squares, board.Occupied(), Change{move.From(), move.To(), position.At(move.To())})
				if kernel.Forecast(&got, &board, &after); got != want {
					t.Fatalf("%v after %v, vector %v: %v, want %v", position, move, kernel.vector, got, want)
				}
			}
		}
	}
}

func TestMirrorsAndColoursMakeNoDifference(t *testing.T) {
	e := bundledEvaluator(t)
	for seed := range uint64(50) {
		setup := deal.Sparse(seed).Setup()
		want := forecastOf(e, setup)
		for _, mirror := range []int{0, 0b00011, 0b11100, 0b11111} {
			image := cdc.Setup{Turn: setup.Turn.Opponent()}
			for s, piece := range setup.Squares {
				if piece.FaceUp() {
					piece = Relative(cdc.Black, piece)
				}
				image.Squares[s^mirror] = piece
			}
			if got := forecastOf(e, image); got != (Forecast{want[1], want[0]}) {
				t.Fatalf("seed %d, mirror %b: %v, want %v reversed", seed, mirror, got, want)
			}
		}
	}
}

func TestItKnowsWhichMaterialCanWin(t *testing.T) {
	e := bundledEvaluator(t)
	for letters, wins := range map[string]bool{
		"GGMMRRNk": false, // nothing takes the king
		"KCp":      false, // the king is a screen that a pawn can take
		"MMRRPPg":  false,
		"GGm":      true,
		"GPPPk":    true,
		"KGGmr":    true,
	} {
		var living material.Set
		for _, letter := range letters {
			living = living.With(cdc.Piece(strings.IndexRune("KGMRNCPkgmrncp", letter)))
		}
		var mean float32
		for seed := range uint64(100) {
			mean += forecastOf(e, deal.Scattered(seed, living).Setup())[cdc.Red].Win / 100
		}
		if wins && mean < 0.7 || !wins && mean > 0.2 {
			t.Errorf("%s: red wins with a chance of %.2f", letters, mean)
		}
	}
}

func TestWeightsSurviveTheirFileAndDamageIsNoticed(t *testing.T) {
	weights, err := Decode(bundled)
	if err != nil || !slices.Equal(weights.Encode(), bundled) {
		t.Fatalf("the bundled weights do not encode to their file: %v", err)
	}
	flipped := slices.Clone(bundled)
	flipped[1000] ^= 1
	for want, data := range map[string][]byte{"checksum": flipped, "length": bundled[:500], "not a weights file": []byte("K G M")} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
