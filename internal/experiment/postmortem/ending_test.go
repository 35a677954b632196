package postmortem

import (
	"testing"

	"darkchess/cdc"
)

func TestAGameThatWasNotWonGetsItsCause(t *testing.T) {
	examiner := newExaminer(t)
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
		game := gameFrom(t, c.board, c.plies)
		if got := examiner.whyNotWon(t.Context(), Case{Game: game, Side: cdc.Red, Winner: game.Winner()}); got != c.want {
			t.Errorf("%s: %q, want %q", c.board, got, c.want)
		}
	}
}
