package negascout

import (
	"math"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

// reference is plain expectiminimax over package cdc. It has no window, no table
// and no game state, and shares only the evaluation with the search.
type reference struct {
	game       *cdc.Game
	root       int
	evaluator  *eval.Evaluator
	goal       Goal
	quiescence bool
}

func (r *reference) value(depth int) Score {
	position := r.game.Position()
	board := eval.NewBoard(position)
	board.Quiet = int16(r.game.Quiet() + eval.QuietLimit - r.game.Rules().QuietLimit())
	forecast := eval.Final(board.Living.Lead(cdc.Red), r.game.Winner())
	if r.game.Ending() != cdc.Unfinished || r.repeats() {
		return r.goal.Score(&forecast, position.Turn())
	}
	best := -MaxScore
	if depth <= 0 {
		var sums eval.Sums
		r.evaluator.Refresh(&sums, &board)
		r.evaluator.Forecast(&forecast, &board, &sums)
		best = r.goal.Score(&forecast, position.Turn())
	}
	for _, move := range position.AppendMoves(nil) {
		if depth > 0 || r.quiescence && position.At(move.To()).FaceUp() {
			best = max(best, r.valueOf(move, depth))
		}
	}
	return best
}

func (r *reference) valueOf(move cdc.Move, depth int) Score {
	position := r.game.Position()
	sum, total := 0, 0
	for piece := range cdc.Piece(cdc.NumPieces) {
		weight := position.Hidden(piece)
		if !move.IsFlip() {
			weight = max(0, 1-int(piece)) // once
		}
		if weight > 0 && r.game.Play(cdc.Ply{Move: move, Revealed: piece}) == nil {
			sum, total = sum-weight*int(r.value(depth-1)), total+weight
			r.game.Undo()
		}
	}
	return Score(math.Floor(float64(sum) / float64(total)))
}

// repeats takes a second occurrence since the root for a draw, as the search does.
func (r *reference) repeats() bool {
	for i := r.root; i < r.game.Len(); i++ {
		if r.game.PositionAt(i) == r.game.Position() {
			return true
		}
	}
	return r.game.Len() > r.root && r.game.Occurrences() >= 3
}

// randomGame plays some random steps from a start with some pieces, of which some are face down.
func randomGame(seed uint64, pieces, faceDown int) *cdc.Game {
	random := prng.Seeded(seed)
	for {
		setup := deal.Random(uint64(random.Uint32())).Setup()
		for s := pieces; s < cdc.NumSquares; s++ {
			setup.Squares[s] = cdc.Empty
		}
		prng.Shuffle(random, setup.Squares[:max(16, pieces)]) // close together, so that they meet
		start, _ := cdc.NewPosition(setup)
		game := cdc.NewGame(deal.Covered(seed, start, faceDown), []cdc.Rules{cdc.HW2, cdc.Final2016}[seed%2])
		for tries := random.IntN(40); tries > 0 && game.Ending() == cdc.Unfinished; tries-- {
			moves := game.Position().AppendMoves(nil)
			if move := moves[random.IntN(len(moves))]; game.Position().At(move.To()) == cdc.Empty {
				_ = game.Play(cdc.Ply{Move: move})
			}
		}
		if game.Ending() == cdc.Unfinished {
			return game
		}
	}
}

func TestWithoutReductionsTheValueIsThatOfExpectiminimax(t *testing.T) {
	weights := bundledWeights(t)
	evaluator := eval.New(weights)
	for _, c := range []struct {
		positions, pieces, faceDown, depth int
		quiescence                         bool
	}{
		{50, 32, 20, 1, false}, {70, 16, 3, 2, false}, {100, 8, 3, 2, true}, {100, 6, 2, 3, true},
		{70, 4, 2, 4, true}, {50, 5, 0, 4, true}, {30, 3, 1, 6, true}, {15, 2, 0, 8, true},
	} {
		plain := Config{Quiescence: c.quiescence}
		pruned := plain
		pruned.Ordering, pruned.Aspiration, pruned.Window, pruned.Star1, pruned.Probing = true, true, 0.01, true, true
		tabled := pruned
		tabled.Table, tabled.TableKB = true, 256
		searches := []*Search{newSearch(t, plain), newSearch(t, pruned), newSearch(t, tabled)}
		nodes := make([]int, len(searches))
		for seed := range uint64(c.positions) {
			game := randomGame(seed, c.pieces, c.faceDown)
			r := reference{game, game.Len(), evaluator, Goal{Side: game.Position().Turn(), DrawPoints: 0.5}, c.quiescence}
			want := r.value(c.depth)
			for i, s := range searches {
				s.state.Begin(game)
				s.Begin(r.goal)
				if got := s.Choose(Limits{Depth: c.depth}); got.Score != want {
					t.Fatalf("%v at depth %d with %+v: %d, want %d", game.Position(), c.depth, s.config, got.Score, want)
				}
				nodes[i] += s.Nodes()
			}
		}
		if c.depth >= 4 && nodes[2] >= nodes[1] {
			t.Errorf("%+v: the table saves nothing: %d nodes with it, %d without", c, nodes[2], nodes[1])
		}
	}
}
