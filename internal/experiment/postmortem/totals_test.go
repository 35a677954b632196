package postmortem

import (
	"math"
	"reflect"
	"slices"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/results/summary"
)

func TestTotalsAccountForEveryPoint(t *testing.T) {
	const easy = "----/-m--/----/----/----/----/----/G--G r"
	thrown := gameFrom(t, "----/----/----/----/----/----/-g--/G--G r", "a1-a2 b2-a2 d1-c1 a2-b2 c1-c2 b2-c2")
	cases := []Case{
		{ID: "10", Player: "A", Game: thrown, Winner: cdc.Black},
		{ID: "9", Player: "A", Game: gameFrom(t, easy, "a1-a2"), Winner: cdc.Black, Forfeited: true},
		// A referee may end a game that is not over.
		{ID: "11", Player: "A", Game: gameFrom(t, easy, "a1-a2"), Winner: cdc.Red, Score: 1.07},
		{ID: "10", Player: "B", Game: thrown, Side: cdc.Black, Winner: cdc.Black, Score: thrown.Score(cdc.Black)},
	}
	reviews, err := ReviewAll(t.Context(), 3000, func(visit func(Case) error) error {
		for _, c := range cases {
			_ = visit(c)
		}
		return nil
	})
	if err != nil || len(reviews) != 4 || reviews[0].ID != "9" {
		t.Fatal(reviews, err)
	}
	a := Sum(reviews)[0]
	if all := a.All().Cost; a.Games != 3 || math.Abs(all.Total-(3.9-1.07)) > 1e-9 || math.Abs(all.Bonus-(0.9-0.07)) > 1e-9 {
		t.Errorf("%d games lost %+v", a.Games, all)
	}
	if !slices.ContainsFunc(a.Losses, func(l Loss) bool { return l.Cause == Forfeit && l.Cost.Total > 0.9 }) ||
		!slices.ContainsFunc(a.Losses, func(l Loss) bool { return l.Cause == HungPiece && l.ByPhase[Endgame] == l.Cost.Total }) {
		t.Errorf("got %+v", a.Losses)
	}
	if want := []summary.Cause{{Cause: string(Forfeit), Games: 1}, {Cause: string(LostFairStart), Games: 1}}; !reflect.DeepEqual([]summary.Cause(a.NotWon), want) {
		t.Errorf("got %+v", a.NotWon)
	}
}
