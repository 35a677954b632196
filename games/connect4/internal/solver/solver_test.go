package solver

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/games"
	"darkchess/games/connect4/internal/rules"
	"darkchess/internal/base/prng"
)

// minimax knows nothing but the rules.
func minimax(p rules.Position, known map[rules.Position]int) int {
	if p.Other().HasFour() {
		return -(22 - p.Other().Len())
	}
	if score, found := known[p]; found || p.All == rules.Board {
		return score
	}
	best := -100
	for free := p.Playable(); free != 0; free &= free - 1 {
		best = max(best, -minimax(p.After(free&-free), known))
	}
	known[p] = best
	return best
}

// latePosition avoids wins at once, which would make most positions trivial.
func latePosition(random *prng.Stream, stones int) *rules.State {
	for s := new(rules.State); ; {
		p := s.Position()
		if p.All.Len() == stones {
			return s
		}
		if cell := safeMoves(p, p.Other().Completions()&^p.All) & rules.Column(random.IntN(rules.Columns)); cell != 0 {
			s.Play(games.Move(cell.Column()))
		} else if random.IntN(30) == 0 {
			s = new(rules.State)
		}
	}
}

func TestAgreesWithMinimax(t *testing.T) {
	solver, random, bounded := New(), prng.Seeded(1), 0
	for i := range 1500 {
		state, known := latePosition(random, 28+i%14), map[rules.Position]int{}
		p := state.Position()
		want, got := minimax(p, known), solver.Solve(p, nil)
		if reached := -minimax(p.After(p.Playable()&rules.Column(got.Column)), known); got.Low != want || got.High != want || reached != want {
			t.Fatalf("%v: %+v, whose move scores %d; want %d", state, got, reached, want)
		}
		if outcome := solver.Outcome(p); outcome != cmp.Compare(want, 0) {
			t.Fatalf("%v: outcome %d of the score %d", state, outcome, want)
		}
		for later, score := range known {
			high := boundByFollowUp(later, later.Other().Completions()&^later.All, later.All.Len())
			if score > high {
				t.Fatalf("%+v scores %d, above the bound %d", later, score, high)
			} else if high <= 0 {
				bounded++
			}
		}
	}
	if bounded < 1000 {
		t.Errorf("the follow-up bound applied only %d times", bounded)
	}
}

func TestAStoppedSearchSpoilsNoLaterOne(t *testing.T) {
	state, _ := rules.Parse("444433311")
	want, solver := New().Solve(state.Position(), nil), New()
	for limit := 1; ; limit *= 2 {
		got := solver.Solve(state.Position(), func(nodes int) bool { return nodes >= limit })
		if got.Low > want.Low || got.High < want.Low || limit == 1 && got.Low == got.High {
			t.Fatalf("after %d nodes: %+v, but the score is %d", limit, got, want.Low)
		}
		if got.Low == got.High {
			return
		}
	}
}

func TestPublishedScores(t *testing.T) {
	folder := os.Getenv("DARKCHESS_DATA")
	if folder == "" {
		t.Skip("DARKCHESS_DATA is not set")
	}
	solver := New()
	for _, set := range []string{"Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"} {
		text, err := os.ReadFile(filepath.Join(folder, "connect4", set))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(text)) {
			state, err := rules.Parse(line)
			if err != nil {
				t.Fatal(err)
			}
			if got := fmt.Sprint(state, " ", solver.Solve(state.Position(), nil).Low); got != strings.TrimSpace(line) {
				t.Errorf("%s: got %s, want %s", set, got, line)
			}
		}
	}
}
