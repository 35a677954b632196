package viewer

import (
	"strings"
	"testing"

	"darkchess/cdc"
)

const (
	// Red wins this ending, unless shuffle is played twice.
	wonEnding = "---g---------------------G--K--- r"
	shuffle   = "a1-a2 d8-d7 a2-a1 d7-d8 "
)

func TestTheVerdictHeedsTheGameSoFar(t *testing.T) {
	var tables endings
	for _, c := range []struct{ game, rules, want string }{
		{wonEnding, "hw2", "red wins; plies"},
		{"mG--------------------------K--- b", "hw2", "red wins; plies"},
		{"K------------------------------k r", "hw2:2", "a draw"},
		{"K------------------------------- r", "hw2", "red wins: the other side has no piece"},
		{wonEnding + "\n" + shuffle, "hw2", "may draw this game first"},
		{wonEnding + "\n" + shuffle + "a1-a2 d8-d7 a2-a1", "hw2", "a draw: d7-d8 ends the game"},
		{strings.Repeat("----", 5) + "-G------m--- r\nb3-c3 a1-a2 c3-b3 a2-a1", "hw2:5", "the quiet limit comes before"},
		{cdc.Initial().String(), "hw2", "none"},
	} {
		rules, err := cdc.ParseRules(c.rules)
		check(t, err)
		read, err := readTyped(c.game, rules)
		check(t, err)
		if got := tables.verdict(t.Context(), read.Game); !strings.Contains(got, c.want) {
			t.Errorf("%s under %s: got %q, want %q", c.game, c.rules, got, c.want)
		}
	}
}
