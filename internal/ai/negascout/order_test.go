package negascout

import (
	"strings"
	"testing"

	"darkchess/cdc"
)

func TestACaptureLosesMaterialOnlyIfACheaperVictimIsGuarded(t *testing.T) {
	s := newSearch(t, Short())
	for top, want := range map[string]bool{
		"Gnk-": true, "Kgp-": false, "Kmp-": true, // the king for a guard is near enough to a trade
		"Gn--": false, "Ggk-": false, "Pkg-": false,
	} {
		position, err := cdc.ParsePosition(top + strings.Repeat("-", 28) + " r")
		if err != nil {
			t.Fatal(err)
		}
		if s.beginAt(position); s.losesMaterial(cdc.NewMove(28, 29)) != want {
			t.Errorf("%s: a8-b8 loses material: want %v", top, want)
		}
	}
}
