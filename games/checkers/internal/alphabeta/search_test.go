package alphabeta

import (
	"testing"

	"darkchess/games/checkers/internal/rules"
	"darkchess/internal/base/prng"
)

func minimax(game *rules.History, s *Search, depth int) int {
	if result := game.Result(); result.Over() {
		return result.Value * (Win - depth)
	}
	if s.Cutoff(Node{Position: game.Position(), Depth: depth, Horizon: s.horizon}) {
		return s.Evaluation(game.Position())
	}
	best := -Win
	for _, move := range game.Position().AppendMoves(nil) {
		game.Make(move)
		best = max(best, -minimax(game, s, depth+1))
		game.Undo()
	}
	return best
}

func TestTheScoreIsMinimaxs(t *testing.T) {
	random := prng.Seeded(1)
	for _, s := range []*Search{{Evaluation: Material, Cutoff: Fixed}, {Evaluation: Placement, Cutoff: Quiet}, {Evaluation: Mobility, Cutoff: Quiet}} {
		s.MaxHorizon = 4
		for range 3 {
			for game := rules.NewHistory(rules.Initial()); !game.Result().Over(); {
				moves := game.Position().AppendMoves(nil)
				got := s.Choose(game, moves, func(int) bool { return false })
				s.horizon = got.Horizon
				want := minimax(game, s, 0)
				game.Make(got.Move)
				if reached := -minimax(game, s, 1); got.Score != want || reached != want {
					t.Fatalf("before %v: %+v, whose move scores %d; want %d", game.Position(), got, reached, want)
				}
				game.Undo()
				game.Make(moves[random.IntN(len(moves))])
			}
		}
	}
}

func TestEvaluationsTreatBothSidesAlike(t *testing.T) {
	turned := func(s rules.Set) (t rules.Set) {
		for ; s != 0; s &= s - 1 {
			t |= rules.Square(33 - s.Number())
		}
		return t
	}
	random := prng.Seeded(2)
	for game := rules.NewHistory(rules.Initial()); !game.Result().Over(); {
		p := game.Position()
		mirror := rules.Position{Pieces: [2]rules.Set{turned(p.Pieces[1]), turned(p.Pieces[0])}, Kings: turned(p.Kings), Turn: p.Turn.Other()}
		for i, evaluation := range []Evaluation{Material, Placement, Mobility} {
			if evaluation(p) != evaluation(&mirror) {
				t.Fatalf("evaluation %d of %v is %d, and %d from the other side", i, p, evaluation(p), evaluation(&mirror))
			}
		}
		moves := p.AppendMoves(nil)
		game.Make(moves[random.IntN(len(moves))])
	}
}
