package shape

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/internal/base/prng"
)

// row sets up the bottom row. The star is the gain square.
func row(text string, exact bool) (*Board, rules.Square) {
	b := NewBoard(rules.Size, exact)
	for x, cell := range text {
		if side := strings.IndexRune("XO", cell); side >= 0 {
			b.Place(rules.Side(side), rules.At(x, 0))
		}
	}
	return b, rules.At(strings.Index(text, "*"), 0)
}

func TestShapesAndTheirSquares(t *testing.T) {
	for _, c := range []struct {
		row     string
		exact   bool
		shape   Shape
		squares string // costs and rests
	}{
		{"XX*XX", false, Five, ""}, {"XXX*XX", false, Five, ""}, {"XXX*XX", true, None, ""},
		{".XXX*", false, StraightFour, ""}, {"X.X*X.X", false, StraightFour, ""}, {"X.XXX*", true, Four, "[g1] [c1 d1 e1]"},
		{"XXX*", false, Four, "[e1] [a1 b1 c1]"}, {"OX.X*X", false, Four, "[c1] [b1 d1 f1]"},
		{"..XX*", false, WideThree, "[b1 f1] [c1 d1]"}, {".XX*", false, Three, "[a1 e1 f1] [b1 c1]"}, {"..X.X*", false, Three, "[b1 d1 g1] [c1 e1]"},
		{"XX*", false, ClosedThree, ""}, {"O.XX*.O", false, ClosedThree, ""}, {"...X*", false, WidestTwo, ""}, {"..X.*", false, WideTwo, ""}, {".X..*", false, Two, ""}, {"OXXX*O", false, None, ""},
		{"X*", false, ClosedTwo, ""}, {"..*", false, One, ""}, {"*", false, ClosedOne, ""},
	} {
		b, gain := row(c.row, c.exact)
		if got := b.Shapes(rules.Black, gain).In(0); got != c.shape {
			t.Errorf("%+v: shape %d", c, got)
		}
		costs, rests := b.Threat(rules.Black, gain, 0)
		if got := fmt.Sprint(slices.Collect(costs.All()), slices.Collect(rests.All())); c.squares != "" && got != c.squares {
			t.Errorf("%+v: squares %s", c, got)
		}
	}
}

func TestFivesAreThoseOfTheRules(t *testing.T) {
	random, fives := prng.Seeded(1), 0
	for range 5 {
		state, b := new(rules.State), NewBoard(rules.Size, false)
		for !state.Result().Over() {
			side, moves := rules.Side(state.Turn()), state.AppendMoves(nil)
			for _, move := range moves {
				state.Play(move)
				won := state.Result().Value < 0
				if state.Undo(); won != b.Fives(side).Has(rules.Square(move)) {
					t.Fatalf("%v wins: %v\n%s", rules.Square(move), won, state.Diagram())
				} else if won {
					fives++
				}
			}
			move := moves[random.IntN(len(moves))]
			state.Play(move)
			b.Place(side, rules.Square(move))
		}
		b.UndoTo(0)
		if fresh := NewBoard(rules.Size, false); b.key != fresh.key || b.ranked != fresh.ranked || b.empty != fresh.empty || b.shapes != fresh.shapes {
			t.Error("removing every stone does not empty the board")
		}
	}
	if fives == 0 {
		t.Error("no five came up")
	}
}

func TestOnlyTheseSquaresParryAThree(t *testing.T) {
	for text, want := range map[string]string{"..XXX..*": "[b1 f1]", "O.XXX..*": "[b1 f1 g1]", "..X.XX.*": "[b1 d1 g1]", "..XXX....XXX..*": "[]"} {
		b, _ := row(text, false)
		if parries := b.Parries(rules.Black); fmt.Sprint(slices.Collect(parries.All())) != want {
			t.Errorf("%s: %v, want %s", text, slices.Collect(parries.All()), want)
		}
	}
}
