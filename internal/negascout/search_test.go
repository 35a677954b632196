package negascout

import (
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/deal"
	"darkchess/internal/eval"
	"darkchess/internal/line"
)

func newSearch(t testing.TB) *Search {
	t.Helper()
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return New(line.New(eval.New(weights), nil), 14)
}

func (s *Search) beginAt(position cdc.Position) {
	s.line.Begin(cdc.NewGame(position, cdc.HW2))
	s.Clear()
	s.Begin(Goal{Side: position.Turn(), DrawPoints: cdc.DrawPoints})
}

// minimax tries every move, with no window and no table.
func (s *Search) minimax(depth, ply int) Score {
	if score, over := s.outcome(ply); over {
		return score
	}
	if depth == 0 {
		return s.quiesce(0, ply, -MaxScore, MaxScore)
	}
	best := -MaxScore
	for _, move := range s.line.AppendSteps(s.line.AppendCaptures(nil)) {
		s.line.Play(move)
		best = max(best, -s.minimax(depth-1, ply+1))
		s.line.Undo()
	}
	return best
}

func TestAFullWidthSearchEqualsMinimax(t *testing.T) {
	s := newSearch(t)
	s.FullWidth = true
	for seed := range uint64(40) {
		s.beginAt(deal.Sparse(seed))
		// Deeper, transpositions would meet with other quiet counts.
		const depth = 2
		if got, want := s.Score(depth, -MaxScore, MaxScore), s.minimax(depth, 1); got != want {
			t.Errorf("seed %d: %d, want %d", seed, got, want)
		}
	}
}

func TestScoreMovesIsExactNearTheBestAndAnUpperBoundElsewhere(t *testing.T) {
	const margin = 500
	s := newSearch(t)
	s.FullWidth = true
	for seed := range uint64(40) {
		s.beginAt(deal.Sparse(seed))
		scores := map[cdc.Move]Score{}
		s.ScoreMoves(2, margin, func(move cdc.Move, score Score) { scores[move] = score })
		best := s.minimax(2, 0)
		for _, move := range deal.Sparse(seed).AppendMoves(nil) {
			s.line.Play(move)
			want := -s.minimax(1, 1)
			s.line.Undo()
			if got, scored := scores[move]; !scored || got < want || got != want && got > best-margin {
				t.Errorf("seed %d, %v: %d, want %d; the best is %d", seed, move, got, want, best)
			}
		}
	}
}

func TestChooseFindsAWinAndItsForecast(t *testing.T) {
	// The guard's step to b2 leaves the minister only squares next to it.
	position, err := cdc.ParsePosition(strings.Repeat("----", 5) + "-G--" + "----" + "m--- r")
	if err != nil {
		t.Fatal(err)
	}
	s := newSearch(t)
	s.beginAt(position)
	if choice := s.Choose(func(nodes int) bool { return nodes > 2000 }); choice.Move.String() != "b3-b2" || choice.Forecast[cdc.Red].Win != 1 {
		t.Errorf("chose %+v", choice)
	}
}

func BenchmarkChoose(b *testing.B) {
	s, nodes := newSearch(b), 0
	for seed := uint64(0); b.Loop(); seed++ {
		s.beginAt(deal.Sparse(seed % 16))
		s.Choose(func(nodes int) bool { return nodes > 50_000 })
		nodes += s.Nodes()
	}
	b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
}
