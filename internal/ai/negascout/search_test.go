package negascout

import (
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/chess/deal"
)

func bundledWeights(t testing.TB) *eval.Weights {
	t.Helper()
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	return weights
}

func newSearch(t testing.TB, config Config) *Search {
	t.Helper()
	return New(gamestate.New(eval.New(bundledWeights(t)), nil), config)
}

func (s *Search) beginAt(position cdc.Position) {
	s.state.Begin(cdc.NewGame(position, cdc.HW2))
	s.Clear()
	s.Begin(Goal{Side: gamestate.Mover(position), DrawPoints: cdc.DrawPoints})
}

func upTo(most int) func(int) bool { return func(nodes int) bool { return nodes >= most } }

func TestChooseStopsAtAWinAndKnowsItsLine(t *testing.T) {
	// The guard's step to b2 leaves the minister only squares next to it.
	position, err := cdc.ParsePosition(strings.Repeat("----", 5) + "-G--" + "----" + "m--- r")
	if err != nil {
		t.Fatal(err)
	}
	s := newSearch(t, Long())
	s.beginAt(position)
	choice := s.Choose(Limits{Interruptible: true})
	if choice.Move.String() != "b3-b2" || choice.Forecast[cdc.Red].Win != 1 || choice.Depth > 3 || len(s.Line(choice.Move)) < 2 {
		t.Errorf("chose %+v, with the line %v", choice, s.Line(choice.Move))
	}
}

func TestAnInterruptibleSearchStopsWithinAMoveAndLeavesTheStateAsItWas(t *testing.T) {
	const budget = 20_000
	s := newSearch(t, Long())
	for seed := range uint64(30) {
		position := deal.Covered(seed, deal.Random(seed), int(seed))
		s.beginAt(position)
		before, moves := *s.state.Board(), position.AppendMoves(nil)[1:]
		choice := s.Choose(Limits{Enough: upTo(budget), Interruptible: true, Moves: moves})
		if !slices.Contains(moves, choice.Move) || s.Nodes() > budget+pollInterval+maxPly || *s.state.Board() != before {
			t.Errorf("%v: chose %v after %d nodes", position, choice.Move, s.Nodes())
		}
	}
}

func TestStar1SavesNodes(t *testing.T) {
	nodes := map[bool]int{}
	for _, star1 := range []bool{false, true} {
		s := newSearch(t, Config{Star1: star1})
		for seed := range uint64(20) {
			s.beginAt(randomGame(seed, 8, 4).Position())
			s.Choose(Limits{Depth: 3})
			nodes[star1] += s.Nodes()
		}
	}
	if nodes[true] >= nodes[false] {
		t.Errorf("%d nodes with Star1, %d without", nodes[true], nodes[false])
	}
}

func TestProbingSavesNodes(t *testing.T) {
	nodes := map[bool]int{}
	for _, probing := range []bool{false, true} {
		s := newSearch(t, Config{Table: true, TableKB: 256, Ordering: true, Star1: true, Probing: probing})
		for seed := range uint64(20) {
			s.beginAt(randomGame(seed, 10, 3).Position())
			s.Choose(Limits{Depth: 4})
			nodes[probing] += s.Nodes()
		}
	}
	if nodes[true] >= nodes[false] {
		t.Errorf("%d nodes with probing, %d without", nodes[true], nodes[false])
	}
}

func BenchmarkChoose(b *testing.B) {
	for name, faceDown := range map[string]int{"face-up": 0, "face-down": 12} {
		b.Run(name, func(b *testing.B) {
			s, nodes := newSearch(b, Short()), 0
			for seed := uint64(0); b.Loop(); seed++ {
				s.beginAt(deal.Covered(seed%16, deal.Sparse(seed%16), faceDown))
				s.Choose(Limits{Enough: upTo(200_000), Interruptible: true})
				nodes += s.Nodes()
			}
			b.ReportMetric(float64(nodes)/b.Elapsed().Seconds(), "nodes/s")
		})
	}
}

func TestPastTheQuietLimitItStillSeesAReply(t *testing.T) {
	// Red is behind, and after 32 quiet plies a1-b1 would put its rook beside the guard.
	start, err := cdc.ParsePosition("---k" + strings.Repeat("----", 6) + "R-g- r")
	if err != nil {
		t.Fatal(err)
	}
	game := cdc.NewGame(start, cdc.Final2016)
	for _, text := range strings.Fields(strings.Repeat("a1-a2 d8-d7 a2-a1 d7-d8 ", 8)) {
		ply, _ := cdc.ParsePly(text)
		if err := game.Play(ply); err != nil {
			t.Fatal(err)
		}
	}
	s := newSearch(t, Short())
	s.state.Begin(game)
	s.Begin(Goal{Side: cdc.Red, DrawPoints: 0.5})
	move, _ := cdc.ParsePly("a1-b1")
	if score := s.Choose(Limits{Depth: 1, Moves: []cdc.Move{move.Move}}).Score; score > -MaxScore*9/10 {
		t.Errorf("losing the last piece scores %d", score)
	}
}
