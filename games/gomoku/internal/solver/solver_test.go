package solver

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
)

func (s *Solver) upTo(work int) func(int) bool {
	limit := s.Work + work
	return func(work int) bool { return work >= limit }
}

func puzzle(t *testing.T, line string) Puzzle {
	t.Helper()
	p, err := ParsePuzzle(strings.TrimSpace(line))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// check has a win's tree checked, and plays its line to the five.
func check(t *testing.T, s *Solver, p Puzzle, answer Answer) {
	t.Helper()
	if answer.Verdict != Win {
		return
	}
	tree, line := s.Tree(answer)
	if err := tree.Check(); err != nil {
		t.Fatalf("%s: %v\n%+v", p.ID, err, tree)
	}
	board := p.Board
	defer board.UndoTo(len(board.Stones()))
	for i, move := range line {
		side := p.Attacker ^ rules.Side(i%2)
		if !board.Empty().Has(move) || board.Fives(side).Has(move) != (i == len(line)-1) || len(line)%2 == 0 {
			t.Fatalf("%s: the line %v fails at %v", p.ID, line, move)
		}
		board.Place(side, move)
	}
}

func TestTheDefendersFoursRefuteACandidate(t *testing.T) {
	for white, holds := range map[string]bool{"a1": true, "j9 j10 j11 j12": false, "c3 d3 e3": false} {
		s, p := New(), puzzle(t, "x\tb\t\tf8 g8 h6 h7\t"+white)
		s.begin(p.Board, p.Attacker, s.upTo(1e5))
		if len(slices.Collect(s.candidates(100))) == 0 {
			t.Errorf("against %s there is no candidate", white)
		}
		if won := s.winByThreatSpace(100, 10); (won != nil) != holds {
			t.Errorf("against %s, a candidate holds: %v", white, won != nil)
		}
	}
}

// Three fours stand alone. Only together do their gain squares lead to a straight four.
func TestThreatSpaceCombinesIndependentThreats(t *testing.T) {
	s, p := New(), puzzle(t, "x\tb\t\ta3 b3 c3 g5 h5 i5 a6 b6 c6\tj5 d4 f4 d5 a4 b4 c4")
	s.begin(p.Board, p.Attacker, s.upTo(1e5))
	for gains := range s.candidates(1000) {
		if slices.Equal(slices.Sorted(slices.Values(names(gains))), []string{"e3", "e4", "e5", "e6"}) {
			return
		}
	}
	t.Error("no candidate is e3, e5, e6 and then e4")
}

func TestEveryWinInRandomPositionsPassesTheChecker(t *testing.T) {
	s, random, verdicts := New(), prng.Seeded(1), map[Verdict]int{}
	for i := range 300 {
		size := []int{9, 15, 20}[i%3]
		p := Puzzle{Board: shape.NewBoard(size, i%2 == 0)}
		for stone := range 12 + i%24 {
			side, square := rules.Side(stone%2), rules.At(size-1-random.IntN(9), size-1-random.IntN(9))
			if p.Board.Empty().Has(square) && !p.Board.Fours(side).Has(square) {
				p.Board.Place(side, square)
			}
		}
		before := p.Board.Key()
		answer := s.Solve(p.Board, p.Attacker, s.upTo(3000))
		if verdicts[answer.Verdict]++; p.Board.Key() != before {
			t.Fatal("the search changed the board")
		}
		check(t, s, p, answer)
	}
	if verdicts[Win] < 30 || verdicts[None] < 10 {
		t.Errorf("too few of some verdict: %v", verdicts)
	}
}

func dataLines(t *testing.T, name string) []string {
	t.Helper()
	folder := os.Getenv("DARKCHESS_DATA")
	if folder == "" {
		t.Skip("DARKCHESS_DATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(folder, "gomoku", name))
	if err != nil {
		t.Fatal(err)
	}
	return slices.Collect(strings.Lines(string(text)))
}

func TestLabelledWinsByFours(t *testing.T) {
	s := New()
	for _, line := range dataLines(t, "vcf.tsv") {
		p := puzzle(t, line)
		answer := s.SolveByFours(p.Board, p.Attacker, s.upTo(1e8))
		if want := map[string]Verdict{"vcf": Win, "novcf": None}[strings.Split(line, "\t")[2]]; answer.Verdict != want {
			t.Errorf("%s: %s, want %s", p.ID, answer.Verdict, want)
		}
		check(t, s, p, answer)
	}
}

func TestThePapersDiagrams(t *testing.T) {
	for _, line := range dataLines(t, "allis-diagrams.txt") {
		parts := strings.Split(line, "|")
		stones := func(i int) string { return strings.Join(strings.Fields(parts[i])[1:], " ") }
		s, p, want := New(), puzzle(t, parts[0]+"\tb\t\t"+stones(1)+"\t"+stones(2)), Win
		if p.ID == "diagram 3a" {
			want = None
		}
		s.begin(p.Board, p.Attacker, s.upTo(1e7))
		if won := s.winByThreatSpace(10_000, 100); (won != nil) != (want == Win) {
			t.Errorf("%s: threat-space search alone wins: %v", p.ID, won != nil)
		}
		answer := s.Solve(p.Board, p.Attacker, s.upTo(1e7))
		if answer.Verdict != want {
			t.Errorf("%s: %s, want %s", p.ID, answer.Verdict, want)
		}
		check(t, s, p, answer)
		// After each pair of the paper's moves, black must still win.
		for i, name := range strings.Fields(stones(3)) {
			if i%2 == 0 && s.Solve(p.Board, p.Attacker, s.upTo(1e6)).Verdict != Win {
				t.Errorf("%s: no win before the paper's %s", p.ID, name)
			}
			square, _ := rules.ParseSquare(name, rules.Size)
			p.Board.Place(rules.Side(i%2), square)
		}
	}
}
