package eval

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/deal"
	"darkchess/internal/chess/material"
)

func bundledEvaluator(t testing.TB) *Evaluator {
	t.Helper()
	weights, err := Load("")
	if err != nil {
		t.Fatal(err)
	}
	return New(weights)
}

// randomWeights use every row, which learned ones need not.
func randomWeights() *Weights {
	weights, random := new(Weights), prng.Seeded(1)
	for i := range Flat(weights) {
		Flat(weights)[i] = float32(0.4*random.Float64() - 0.2)
	}
	return weights
}

func forecastOf(e *Evaluator, position cdc.Position) (forecast Forecast) {
	var sums Sums
	board := NewBoard(position)
	e.Refresh(&sums, &board)
	e.Forecast(&forecast, &board, &sums)
	return forecast
}

func logitsOf(e *Evaluator, position cdc.Position, moves []cdc.Move) []int32 {
	board, logits := NewBoard(position), make([]int32, len(moves))
	e.Rate(logits, &board, moves)
	return logits
}

// sample returns face-up boards for even seeds, and partly face-down ones for odd.
func sample(seed uint64) cdc.Position {
	return deal.Covered(seed, deal.Sparse(seed), int(seed%2*(1+seed/2%8)))
}

func TestUpdatesEqualARefreshOnBothKernels(t *testing.T) {
	e, portable := New(randomWeights()), New(randomWeights())
	portable.faceUp.pieces.vector, portable.faceDown.pieces.vector = false, false
	for seed := range uint64(200) {
		position := sample(seed)
		start := NewBoard(position)
		var before, after Sums
		e.Refresh(&before, &start)
		for _, move := range position.AppendMoves(nil) {
			next := position.After(cdc.Ply{Move: move, Revealed: deal.Sparse(seed).At(move.To())})
			board, want := NewBoard(next), forecastOf(portable, next)
			for _, kernel := range []*Evaluator{e, portable} {
				var got Forecast
				kernel.Update(&after, &before, &board, Change{move.From(), move.To(), position.At(move.To())})
				if kernel.Forecast(&got, &board, &after); got != want {
					t.Fatalf("%v after %v, vector %v: %v, want %v", position, move, kernel == e, got, want)
				}
			}
		}
	}
}

func TestMirrorsAndColoursMakeNoDifference(t *testing.T) {
	e, portable := New(randomWeights()), New(randomWeights())
	portable.policy.vector = false
	for seed := range uint64(100) {
		setup, want := sample(seed).Setup(), forecastOf(e, sample(seed))
		for _, mirror := range []int{0, 0b00011, 0b11100, 0b11111} {
			image := cdc.Setup{Turn: setup.Turn.Opponent()}
			for s, piece := range setup.Squares {
				if piece.FaceUp() {
					piece = Relative(cdc.Black, piece)
				}
				image.Squares[s^mirror] = piece
			}
			for piece, count := range setup.Hidden {
				image.Hidden[Relative(cdc.Black, cdc.Piece(piece))] = count
			}
			position, err := cdc.NewPosition(image)
			if got := forecastOf(e, position); err != nil || got != (Forecast{want[1], want[0]}) {
				t.Fatalf("seed %d, mirror %b: %v, want %v reversed (%v)", seed, mirror, got, want, err)
			}
			moves := sample(seed).AppendMoves(nil)
			logits := logitsOf(e, sample(seed), moves)
			for i, move := range moves {
				moves[i] = cdc.NewMove(move.From()^cdc.Square(mirror), move.To()^cdc.Square(mirror))
			}
			if got := logitsOf(portable, position, moves); !slices.Equal(got, logits) {
				t.Fatalf("seed %d, mirror %b: the portable policy gives %v, want %v", seed, mirror, got, logits)
			}
		}
	}
}

func TestTheMaterialNetworksKernelGivesWhatThePlainProductDoes(t *testing.T) {
	networks := &randomWeights().FaceDown
	for seed := range uint64(50) {
		var pass MaterialPass
		board, want := NewBoard(sample(seed)), networks.HeadBias
		pass.Run(networks, &board)
		if vector.Combine(want[:], Flat(&networks.Heads), pass.Units[:]); pass.Heads != want {
			t.Fatalf("%v: got %v, want %v", sample(seed), pass.Heads, want)
		}
	}
}

// look remembers what a piece sees of the face-down ones. Here nothing is remembered.
func TestARememberedSumIsThePlainOne(t *testing.T) {
	n := &New(randomWeights()).faceDown.pieces
	for seed := range uint64(2000) {
		b := NewBoard(sample(seed % 700))
		for rest := b.FaceUp(); rest != 0; rest &= rest - 1 {
			var got, want row
			square := cdc.Square(bits.TrailingZeros32(rest))
			piece := b.Squares[square]
			n.see(&want, &n.squares[piece.Kind()][square], &nothing, &n.kinds[piece], &ways[square], &b.Squares, b.Occupied()&^(1<<square))
			n.see(&want, &want, &nothing, &n.kinds[piece], &poolWays, &pieceOfBit, uint32(b.Hidden))
			if n.look(&got, &b, square); got != want {
				t.Fatalf("%v, on %v: got %v, want %v", sample(seed%700), square, got, want)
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
			mean += forecastOf(e, deal.Scattered(seed, living))[cdc.Red].Win / 100
		}
		if wins && mean < 0.7 || !wins && mean > 0.2 {
			t.Errorf("%s: red wins with a chance of %.2f", letters, mean)
		}
	}
}

func TestWeightsSurviveTheirFileAndDamageIsNoticed(t *testing.T) {
	weights := randomWeights()
	weights.Round()
	if read, err := Decode(weights.Encode()); err != nil || *read != *weights {
		t.Fatalf("the weights came back changed: %v", err)
	}
	whole := weights.Encode()
	flipped := slices.Clone(whole)
	flipped[1000] ^= 1
	for want, data := range map[string][]byte{"checksum": flipped, "length": whole[:500], "not a weights file": []byte("K G M")} {
		if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}
