package rules

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"darkchess/games"
)

func state(t *testing.T, text string, moves ...string) games.State {
	t.Helper()
	s, err := Game().Parse(text)
	for i := 0; err == nil && i < len(moves); i++ {
		var move games.Move
		if move, err = s.ParseMove(moves[i]); err == nil {
			s.Play(move)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func TestLegalMovesFollowTheCoursesRules(t *testing.T) {
	for fen, want := range map[string]string{
		"B:B9:W32":          "[9-13 9-14]",
		"B:BK18:W32":        "[18-22 18-23 18-14 18-15]",
		"B:B1,9:W14,23":     "[9x18x27]",
		"B:B9,12:W14,23,16": "[9x18x27 12x19x26]",
		"B:B22:W26,27":      "[22x31]", // crowning ends the move
		"B:BK22:W26,27":     "[22x31x24]",
		"B:BK2:W6,7,14,15":  "[2x9x18x11x2 2x11x18x9x2]",
		"B:B18:W14":         "[18-22 18-23]",
		"W:B1,6,9:W5":       "[]",
	} {
		s := state(t, fen)
		var names []string
		for _, move := range s.AppendMoves(nil) {
			names = append(names, s.MoveText(move))
		}
		got, wanted := strings.Fields(strings.Trim(fmt.Sprint(names), "[]")), strings.Fields(strings.Trim(want, "[]"))
		if slices.Sort(got); !slices.Equal(got, slices.Sorted(slices.Values(wanted))) {
			t.Errorf("%s: got %v, want %s", fen, names, want)
		}
	}
}

func TestMovesAreReadInBothNotations(t *testing.T) {
	for _, text := range []string{"9x18x27", "9x27", "9-18-27", "(5,1) (3,3) (1,5)", "[(5, 1), (1, 5)]"} {
		if got := state(t, "B:B9:W14,23,32", text).String(); got != "W:B27:W32" {
			t.Errorf("%s gave %s", text, got)
		}
	}
	for fen, text := range map[string]string{"B:B9:W14,23": "9x18", "B:BK2:W6,7,14,15": "2x2", "B:B1,9:W14": "1-6"} {
		if _, err := state(t, fen).ParseMove(text); err == nil || !strings.Contains(err.Error(), "capture must be made") {
			t.Errorf("%s in %s: %v", text, fen, err)
		}
	}
}

func TestRepetitionGoesToTheSideWithMorePieces(t *testing.T) {
	cycle := slices.Repeat([]string{"1-5", "32-28", "5-1", "28-32"}, 4)
	for fen, value := range map[string]int{"B:BK1,4:WK32": -1, "B:BK1:WK32": 0, "B:BK1:WK32,29": 1} {
		if state(t, fen, cycle[:12]...).Result().Over() {
			t.Errorf("%s ended after nine repeated positions", fen)
		}
		if got := state(t, fen, cycle[:13]...).Result(); got != (games.Result{Ending: "repetition", Value: value}) {
			t.Errorf("%s: %+v", fen, got)
		}
	}
}

func TestPositionsAreReadAsPeopleWriteThem(t *testing.T) {
	want := state(t, "W:B1,2,K14:W30,K31")
	bare := ".r.r....\n........\n........\n..R.....\n........\n........\n........\n..b.B...\nBlack"
	for _, text := range []string{`[FEN "W:W30,K31:B1-2,K14."]`, "w:b1, 2, k14:w30, k31", want.Diagram(), bare} {
		if got := state(t, text).String(); got != want.String() {
			t.Errorf("%s gave %s", text, got)
		}
	}
	for text, want := range map[string]string{
		"B:B1:W1": "occupied twice", "B:B33:W1": "no square", "B:B30:W20": "would be a king", "B:B1 2:W30": "no square", "B:B1": "no FEN", "B:B1:B2": "no FEN",
		"r" + bare[1:]: "line 1: the piece on (7,0) stands on a light square", bare[9:]: "light square", bare[:18]: "has 2 rows",
		"\n.x" + bare[2:]: "line 2: 'x' is none of", bare[1:]: "has 7 squares", bare + "\n........": "line 10: a diagram has only eight",
	} {
		if _, err := Parse(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v, want %q", text, err, want)
		}
	}
}

func TestPerft(t *testing.T) {
	folder := os.Getenv("DARKCHESS_DATA")
	if folder == "" {
		t.Skip("DARKCHESS_DATA is not set")
	}
	text, err := os.ReadFile(filepath.Join(folder, "checkers", "perft.txt"))
	if err != nil {
		t.Fatal(err)
	}
	digits := 7 // of the largest count that is checked
	if os.Getenv("DARKCHESS_THOROUGH") != "" {
		digits = 9
	}
	for line := range strings.Lines(string(text)) {
		words := strings.Fields(line)
		p := state(t, words[0]).(*State).Position()
		for depth := 1; depth < len(words) && len(words[depth]) <= digits; depth++ {
			if got := strconv.FormatUint(p.Perft(depth), 10); got != words[depth] {
				t.Errorf("%s at depth %d: got %s, want %s", words[0], depth, got, words[depth])
			}
		}
	}
}
