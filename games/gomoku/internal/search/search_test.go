package search

import (
	"slices"
	"strings"
	"testing"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// request has black to move.
func request(t *testing.T, black, white string) Request {
	t.Helper()
	b := shape.NewBoard(rules.Size, false)
	for side, names := range []string{black, white} {
		for name := range strings.FieldsSeq(names) {
			square, err := rules.ParseSquare(name, rules.Size)
			if err != nil {
				t.Fatal(err)
			}
			b.Place(rules.Side(side), square)
		}
	}
	return Request{Board: b, Enough: func(nodes int) bool { return nodes >= 30_000 }}
}

func run(r Request) Result { return New(eval.Fitted(), 1<<20).Run(r) }

func TestTactics(t *testing.T) {
	for name, c := range map[string]struct {
		black, white, moves string
		least, most         int
	}{
		"a double three wins":           {"f8 g8 h6 h7", "a1 a15 o1 o15", "", Five - 9, Five - 5},
		"a triangle wins by threes":     {"h8 i9 h9", "a1 o1 b14", "", Won, Five},
		"a four is blocked":             {"f8 g8 h8 b2", "c2 d2 e2 f2", "g2", -Five, Five},
		"a three is parried":            {"h9 g7", "g8 h8 i8", "f8 j8 e8 k8", -Won, Won},
		"fours come before a parry":     {"a4 b4 c4 d5 d6", "g8 h8 i8", "d4", Five - 5, Five - 5},
		"two open threes are lost":      {"a1", "g8 h8 i8 g3 h3 i3", "f8 j8 f3 j3", -Five, -Won},
		"the empty board has a centre":  {"", "", "h8", 0, 0},
		"a win by fours is seen coming": {"g8 l12 m13", "h8 i8 j8 k6 k7", "k8 l8 k9 k5 k10", -Five, Won},
	} {
		r := request(t, c.black, c.white)
		before, got := r.Board.Key(), run(r)
		if c.moves != "" && !slices.Contains(strings.Fields(c.moves), got.Move.String()) || got.Score < c.least || got.Score > c.most || r.Board.Key() != before {
			t.Errorf("%s: %v with %+v", name, got.Move, got)
		}
	}
}

func TestACalmPositionUsesTheWholeBudgetAndRepeats(t *testing.T) {
	r := request(t, "h8", "i9")
	if first, second := run(r), run(r); first != second || first.Nodes < 30_000 || first.Nodes > 30_200 || first.Depth < 6 {
		t.Errorf("got %+v, and then %+v", first, second)
	}
}

func TestAMoveCanBeBarredOrFavoured(t *testing.T) {
	r := request(t, "h8", "i9")
	best := run(r).Move
	r.Without.Add(best)
	second := run(r).Move
	r.Without, r.Favourite, r.Margin = shape.Set{}, second, 2*eval.Logit
	if favoured := run(r).Move; second == best || favoured != second {
		t.Errorf("%v is best, %v second, and %v when that is favoured", best, second, favoured)
	}
}
