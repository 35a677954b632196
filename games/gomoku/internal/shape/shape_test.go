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
		{"..XX*", false, Three, "[b1 f1] [c1 d1]"}, {".XX*", false, Three, "[a1 e1 f1] [b1 c1]"}, {"..X.X*", false, Three, "[b1 d1 g1] [c1 e1]"},
		{"XX*", false, ClosedThree, ""}, {"O.XX*.O", false, ClosedThree, ""}, {"..X*", false, Two, ""}, {"OXXX*O", false, None, ""},
	} {
		b, gain := row(c.row, c.exact)
		if got := b.Shapes(rules.Black, gain).In(0); got != c.shape {
			t.Errorf("%+v: shape %d", c, got)
		}
		if got := fmt.Sprint(b.Threat(rules.Black, gain, 0)); c.squares != "" && got != c.squares {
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
		for i, square := range slices.Backward(state.Played()) {
			b.Remove(rules.Side(i%2), square)
		}
		if fresh := NewBoard(rules.Size, false); b.key != fresh.key || b.fours != fresh.fours || b.empty != fresh.empty {
			t.Error("removing every stone does not empty the board")
		}
	}
	if fives == 0 {
		t.Error("no five came up")
	}
}
