package param

import (
	"strings"
	"testing"
)

func TestOnlyANearNameIsSuggested(t *testing.T) {
	names := []string{"c", "game", "games", "time", "seed", "out", "playouts", "rave-k", "opponent"}
	for typed, want := range map[string]string{
		"gamess": "games", "tiem": "time", "RAVE_K": "rave-k", "playout": "playouts", "opp": "opponent", "output": "out", "C": "c",
		"json": "", "x": "", "verbose": "", "help-me": "", "": "",
	} {
		if want != "" {
			want = ": did you mean " + want + "?"
		}
		if got := Suggest(typed, names, "%s"); got != want {
			t.Errorf("%q: got %q, want %q", typed, got, want)
		}
	}
}

func TestSetChecksBeforeItStores(t *testing.T) {
	on, depth, c, name := true, 2, 0.5, "pcg32"
	list := List{
		NewSwitch(&on, "rave", ""), NewInt(&depth, "depth", 1, 6, ""),
		NewFloat(&c, "c", 0, 10, ""), NewChoice(&name, "prng", []string{"libc", "pcg32"}, ""),
	}
	for _, bad := range [][3]string{
		{"rave", "maybe", "on or off"}, {"depth", "7", "from 1 to 6"}, {"depth", "1.5", "whole number"},
		{"c", "NaN", "from 0 to 10"}, {"prng", "mt", "libc or pcg32"}, {"Dept", "1", `did you mean "depth"`},
	} {
		if err := list.Set(bad[0], bad[1]); err == nil || !strings.Contains(err.Error(), bad[2]) {
			t.Errorf("%s=%s: got %v, want %q", bad[0], bad[1], err, bad[2])
		}
	}
	if !on || depth != 2 || c != 0.5 || name != "pcg32" {
		t.Errorf("a refused value was stored: %v %v %v %v", on, depth, c, name)
	}
	for i, value := range []string{"off", "6", "0.25", "libc"} {
		if err := list.Set(list[i].Name, value); err != nil || list[i].String() != value {
			t.Errorf("%s=%s reads back as %s (%v)", list[i].Name, value, list[i], err)
		}
	}
}
