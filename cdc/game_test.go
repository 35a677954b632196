package cdc_test

import (
	"math"
	"strings"
	"testing"

	"darkchess/cdc"
)

const twoGuards = "----------------------------G--g r"

func play(game *cdc.Game, text string) error {
	ply, err := cdc.ParsePly(text)
	if err != nil {
		return err
	}
	return game.Play(ply)
}

// firstEnding plays until the game ends, and returns how and after how many plies.
func firstEnding(t *testing.T, rules cdc.Rules, plies string) (cdc.Ending, int) {
	t.Helper()
	game := cdc.NewGame(position(t, twoGuards), rules)
	for _, ply := range strings.Fields(plies) {
		if err := play(game, ply); err != nil {
			t.Fatal(err)
		}
		if game.Ending() != cdc.Unfinished {
			break
		}
	}
	return game.Ending(), game.Len()
}

func TestDrawRules(t *testing.T) {
	const (
		up       = "a1-a2 d1-d2 a2-a1 d2-d1 "
		sideways = "a1-b1 d1-d2 b1-a1 d2-d1 "
	)
	// No block of this word occurs three times in a row (it is Thue and Morse's).
	cubeFree := strings.NewReplacer("0", up, "1", sideways).Replace("0110100110010110")
	for _, c := range []struct {
		rules  cdc.Rules
		plies  string
		ending cdc.Ending
		length int
	}{
		{cdc.HW2, up + up + up, cdc.Repetition, 8},
		{cdc.HW2, up + sideways, cdc.Repetition, 8},
		{cdc.Server2021, up + up + up, cdc.Repetition, 12},
		{cdc.Server2021, up + up + sideways, cdc.Unfinished, 12},
		{cdc.Server2021, strings.Repeat(up+sideways, 3), cdc.Repetition, 24},
		{cdc.Server2021, cubeFree, cdc.QuietLimit, 60},
		{cdc.HW2, "a1-b1 d1-c1 b1-c1", cdc.NoMove, 3},
		{cdc.Final2016, up + up + up + up, cdc.Repetition, 13},
		{cdc.Final2016, up + up + up + sideways, cdc.Unfinished, 16},
		{cdc.Final2016, strings.Repeat(up+sideways, 4), cdc.Repetition, 25},
		{cdc.Final2016, cubeFree, cdc.QuietLimit, 30},
		{cdc.Olympiad, up + sideways, cdc.Repetition, 8},
		{cdc.NTU2025, strings.Repeat(up, 9), cdc.QuietLimit, 30},
		{parseRules(t, "ntu2025:30:3"), up + sideways, cdc.Repetition, 8},
		{parseRules(t, "olympiad:180:2"), up + up, cdc.Repetition, 4},
		{parseRules(t, "hw2:60:4"), up + sideways + up + up, cdc.Repetition, 12},
		{parseRules(t, "server2021:60:2"), up + up + up, cdc.Repetition, 8},
		{parseRules(t, "final2016:30:4"), strings.Repeat(up, 5), cdc.Repetition, 17},
		{parseRules(t, "final2016:40"), cubeFree, cdc.QuietLimit, 40},
		{parseRules(t, "final2016:40"), up + up + up + up, cdc.Repetition, 13},
	} {
		if ending, length := firstEnding(t, c.rules, c.plies); ending != c.ending || length != c.length {
			t.Errorf("%v, %s: %v after %d plies, want %v after %d", c.rules, c.plies, ending, length, c.ending, c.length)
		}
	}
}

func TestUnderNTU2025AFlipLeavesTheQuietCountAsItIs(t *testing.T) {
	setup := position(t, twoGuards).Setup()
	setup.Squares[cdc.NewSquare(0, 7)], setup.Hidden[cdc.NewPiece(cdc.Red, cdc.Pawn)] = cdc.FaceDown, 1
	start, err := cdc.NewPosition(setup)
	if err != nil {
		t.Fatal(err)
	}
	game := cdc.NewGame(start, cdc.NTU2025)
	for _, ply := range strings.Fields("a1-a2 d1-d2 a8(P) d2-d1") {
		if err := play(game, ply); err != nil {
			t.Fatal(err)
		}
	}
	counted := game.Quiet()
	if game.SetRules(cdc.Final2016); counted != 3 || game.Quiet() != 1 {
		t.Errorf("%d quiet plies, and %d under final2016: want 3 and 1", counted, game.Quiet())
	}
}

func TestUnderNTU2025ItDoesNotMatterWhoseTurnItIs(t *testing.T) {
	for board, want := range map[string]cdc.Color{
		strings.Repeat("-", 24) + "r---Pr-- b": cdc.Black,
		strings.Repeat("-", 24) + "R---pR-- r": cdc.Red,
		strings.Repeat("-", 32) + " r":         cdc.Red, // black's want of a move is tested first
	} {
		game := cdc.NewGame(position(t, board), cdc.NTU2025)
		if game.Ending() != cdc.NoMove || game.Winner() != want || game.Score(want) != 1 || game.Score(want.Opponent()) != 0 {
			t.Errorf("%s: %v, and %v wins %v", board, game.Ending(), game.Winner(), game.Score(want))
		}
	}
}

func parseRules(t *testing.T, text string) cdc.Rules {
	t.Helper()
	rules, err := cdc.ParseRules(text)
	if err != nil {
		t.Fatal(err)
	}
	return rules
}

func TestRulesAsText(t *testing.T) {
	for text, want := range map[string]string{
		"hw2": "hw2", "final2016:30": "final2016", "final2016:180": "final2016:180",
		"olympiad:180:3": "olympiad", "hw2:60:8": "hw2:60:8", "server2021:255:2": "server2021:255:2",
	} {
		if got := parseRules(t, text).String(); got != want {
			t.Errorf("%s became %s, want %s", text, got, want)
		}
	}
	for text, cause := range map[string]string{
		"final": "not a rule set", "hw2:x": "not a number", "hw2:0": "from 1 to 255", "hw2:256": "from 1 to 255",
		"hw2:60:": "not a number of repetitions", "hw2:60:1": "from 2 to 8", "hw2:60:9": "from 2 to 8",
	} {
		if _, err := cdc.ParseRules(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func TestIn2016TheQuietLimitComesBeforeALoss(t *testing.T) {
	for text, winner := range map[string]cdc.Color{"hw2:1": cdc.Red, "final2016:1": cdc.NoColor} {
		game := cdc.NewGame(position(t, strings.Repeat("-", 24)+"G---p-G- r"), parseRules(t, text))
		if err := play(game, "c1-b1"); err != nil || game.Winner() != winner {
			t.Errorf("%s: %v wins (%v)", text, game.Winner(), err)
		}
	}
}

func TestScore(t *testing.T) {
	p := position(t, "M-N----------------------------k r")
	for _, c := range []struct {
		side, winner cdc.Color
		want         float64
	}{
		{cdc.Red, cdc.NoColor, 0.2}, {cdc.Black, cdc.NoColor, 0.31},
		{cdc.Red, cdc.Red, 1}, {cdc.Black, cdc.Red, 0}, {cdc.Black, cdc.Black, 1.11},
	} {
		if got := p.Score(c.side, c.winner); math.Abs(got-c.want) > 0.001 {
			t.Errorf("%v when %v wins: got %v, want %v", c.side, c.winner, got, c.want)
		}
	}
	if got := cdc.Initial().Material(cdc.Red); got != cdc.FullMaterial {
		t.Errorf("a full side is worth %d", got)
	}
}

func TestFirstFlipDecidesTheColours(t *testing.T) {
	game := cdc.NewGame(cdc.Initial(), cdc.HW2)
	if err := play(game, "b2(k)"); err != nil || game.Position().Turn() != cdc.Red {
		t.Errorf("after a black flip %v is to move (%v)", game.Position().Turn(), err)
	}
	if err := play(game, "b3(k)"); err == nil || !strings.Contains(err.Error(), "no black king") {
		t.Errorf("a second black king: %v", err)
	}
}

func TestUndoAndCloneAreIndependent(t *testing.T) {
	game := cdc.NewGame(position(t, twoGuards), cdc.HW2)
	if err := play(game, "a1-a2"); err != nil {
		t.Fatal(err)
	}
	clone := game.Clone()
	game.Undo()
	game.Undo()
	if game.Position() != position(t, twoGuards) || game.Len() != 0 || clone.Len() != 1 || clone.Quiet() != 1 {
		t.Errorf("game at %v, clone at %v", game.Position(), clone.Position())
	}
}

func TestRefusalsNameTheCause(t *testing.T) {
	for ply, cause := range map[string]string{
		"a8-b8": "red king on a8 cannot take the black pawn",
		"a8-a6": "cannot move to a6",
		"b8-c8": "red is to move",
		"d4-d5": "no face-up piece",
		"a8(K)": "no face-down piece",
		"a8-e8": "not a ply",
	} {
		game := cdc.NewGame(position(t, "Kp------------------------------ r"), cdc.HW2)
		if err := play(game, ply); err == nil || !strings.Contains(err.Error(), cause) || game.Len() != 0 {
			t.Errorf("%s: got %v, want %q", ply, err, cause)
		}
	}
	for text, cause := range map[string]string{
		"KKK----------------------------g r": "3 red kings",
		"K------------------------------g ?": "no side to move",
		"K------------------------------g":   "no side to move",
		"KX-----------------------------g r": "face down",
		"K--g r":                             "4 squares",
	} {
		if _, err := cdc.ParsePosition(text); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%s: got %v, want %q", text, err, cause)
		}
	}
}

func TestNobodyScoresNothing(t *testing.T) {
	game := cdc.NewGame(cdc.Initial(), cdc.HW2)
	if score, material := game.Score(game.Winner()), game.Position().Material(game.Position().Turn()); score != 0 || material != 0 {
		t.Errorf("score %v, material %v", score, material)
	}
}
