package postmortem

import (
	"strings"
	"testing"

	"darkchess/cdc"
)

func TestCauses(t *testing.T) {
	examiner, err := NewExaminer()
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		board, plies string
		want         Cause
	}{
		{"----/-gg-/----/----/----/----/----/N--- r", "", HeldBadStart},
		{"----/-g--/----/----/----/----/--g-/N--- r", "a1-b1 c2-b2 b1-a1 b2-b1 a1-a2 b1-b2 a2-a1 b7-b6 a1-b1 b2-b1", LostBadStart},
		{"----/----/----/----/----/----/-g--/G--G r", "a1-a2 b2-a2 d1-c1 a2-b2 c1-c2 b2-c2", LostFairStart},
		{"----/--m-/----/----/----/----/----/GG-- r", "", NotConverted},
		{"----/--k-/----/----/----/----/MM--/GG-- r", "", NoHunter},
		{"---p/--g-/----/----/----/----/-G--/P--- r", "", EvenlyMatched},
	} {
		start, err := cdc.ParsePosition(strings.ReplaceAll(c.board, "/", ""))
		if err != nil {
			t.Fatal(err)
		}
		game := cdc.NewGame(start, cdc.HW2)
		for _, text := range strings.Fields(c.plies) {
			ply, err := cdc.ParsePly(text)
			if err == nil {
				err = game.Play(ply)
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		if got := examiner.whyNotWon(t.Context(), Case{Game: game, Side: cdc.Red, Winner: game.Winner()}); got != c.want {
			t.Errorf("%s: %q, want %q", c.board, got, c.want)
		}
	}
}
