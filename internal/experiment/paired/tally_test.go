package paired

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/stats"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func result(pair int, winner arena.Side, a, b float64) arena.Result {
	return arena.Result{Job: arena.Job{Pair: pair, Board: arena.Board{Start: strconv.Itoa(pair)}}, Winner: winner, Scores: [2]float64{a, b}}
}

func TestTallyCountsWholePairs(t *testing.T) {
	var tally Tally
	for _, r := range []arena.Result{
		result(0, arena.A, 1.25, 0), result(1, arena.B, 0, 1), result(2, arena.A, 1, 0),
		result(1, arena.Nobody, 0.25, 0.2), result(0, arena.A, 1, 0),
	} {
		tally.Add(r)
	}
	if tally.WDL != (stats.WDL{Wins: 2, Draws: 1, Losses: 1}) || tally.Pairs != (stats.Pairs{0, 1, 0, 0, 1}) || tally.Unpaired() != 1 {
		t.Errorf("W-D-L %v, pairs %v, unpaired %d", tally.WDL, tally.Pairs, tally.Unpaired())
	}
	if a, b := tally.Score(arena.A).Mean, tally.Score(arena.B).Mean; math.Abs(a-12.5) > 1e-9 || math.Abs(b-6) > 1e-9 {
		t.Errorf("scores per 20 games = %v and %v, want 12.5 and 6", a, b)
	}
}

func TestLuckIsTakenOutOnlyWhereThatHelps(t *testing.T) {
	adjusted := func(luck float64, winners ...arena.Side) *stats.Estimate {
		var tally Tally
		for i := range 40 {
			game := result(i/2, winners[i/2%len(winners)], 0, 0)
			game.Luck = luck * float64(1-i/2%2*2)
			tally.Add(game)
		}
		return tally.Result().AdjustedElo
	}
	if elo := adjusted(0.4, arena.A, arena.B); elo == nil || math.Abs(elo.Mean) > 1e-6 || elo.High > 50 {
		t.Errorf("games that luck decides: %+v", elo)
	}
	if faceUp, lopsided := adjusted(0, arena.A, arena.B), adjusted(0.4, arena.A); faceUp != nil || lopsided != nil {
		t.Errorf("%+v with no luck, and %+v where A always wins", faceUp, lopsided)
	}
}

func TestPairAlternatesTheFirstMover(t *testing.T) {
	for _, turn := range []cdc.Color{cdc.Red, cdc.Black} {
		for _, keep := range []bool{false, true} {
			board := BoardSet{Variant: arena.VariantOf("hw2"), Seed: 1}.Deal(0)
			board.Position = board.Position.WithTurn(turn)
			jobs := Pairing{Variant: arena.VariantOf("hw2"), Group: "c=1", KeepColors: keep}.Pair(4, board)
			a, b := jobs[0], jobs[1]
			if a.First != arena.A || b.First != arena.B || (b.Board.Position.Turn() != turn) != keep ||
				a.Board != board || b.Board.Position.WithTurn(turn) != board.Position {
				t.Errorf("%v to move, keep colours %v: %+v", turn, keep, jobs)
			}
			if other := (Pairing{Variant: arena.VariantOf("hw2"), Group: "c=2"}).Pair(4, board)[0]; a.ID != "c=1/0005a" || a.Seed == b.Seed || a.Seed != other.Seed {
				t.Errorf("id %q; seeds %d and %d, and %d in another group", a.ID, a.Seed, b.Seed, other.Seed)
			}
		}
	}
}

func TestBoardsComeInNaturalOrderAndContradictionsAreRefused(t *testing.T) {
	dir := t.TempDir()
	write := func(name, text string) string {
		path := filepath.Join(dir, name)
		check(t, os.MkdirAll(filepath.Dir(path), 0o777))
		check(t, os.WriteFile(path, []byte(text), 0o666))
		return path
	}
	full := BoardSet{Variant: arena.VariantOf("hw2"), Seed: 1}.Deal(0).Position.String()
	write("set/10.txt", full)
	write("set/README.md", "Our boards")
	write("set/.DS_Store", "\x00")
	boards, err := BoardSet{Variant: arena.VariantOf("hw2"), Paths: []string{filepath.Join(dir, "set"), write("set/2.txt", full)}}.Load()
	check(t, err)
	var names []string
	for _, board := range boards {
		names = append(names, board.Name)
	}
	if want := []string{"2", "10", "2 (2)"}; !slices.Equal(names, want) {
		t.Errorf("names = %q, want %q", names, want)
	}
	if bundled, err := (BoardSet{Variant: arena.VariantOf("hw2")}).Load(); err != nil || len(bundled) != 10 {
		t.Errorf("%d bundled boards, error %v", len(bundled), err)
	}

	for want, set := range map[string]BoardSet{
		"only full deals": {Paths: []string{write("hidden.txt", "X"+full[1:])}, FaceDown: true},
		"over already":    {Paths: []string{write("over.txt", strings.Repeat("-", 31)+"k r")}},
		"no board files":  {Paths: []string{t.TempDir()}},
		"not both":        {Paths: []string{dir}, Deals: 1},
		"the range is":    {Deals: MaxPairs + 1},
	} {
		set.Variant = arena.VariantOf("hw2")
		if _, err := set.Load(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("error = %v, want one with %q", err, want)
		}
	}
}

func TestAPairSharesItsSecretAndNoOtherPairDoes(t *testing.T) {
	jobs := Pairing{Variant: arena.VariantOf("hw2"), Seed: 1}.Jobs([]arena.Board{BoardSet{Variant: arena.VariantOf("hw2"), FaceDown: true}.Deal(0)}, 2)
	if jobs[0].Board.Position != cdc.Initial() || jobs[0].Deal != jobs[1].Deal || jobs[1].Deal == jobs[2].Deal || jobs[0].Deal == jobs[0].Seed {
		t.Errorf("%+v", jobs)
	}
}

func TestWhatCountsAsOneStart(t *testing.T) {
	variant := arena.VariantOf("hw2")
	open := BoardSet{Variant: variant}.Deal(0)
	renamed, partly := open, open
	renamed.Name = "copy"
	var err error
	partly.Position, err = cdc.ParsePosition("X" + open.Text()[1:])
	check(t, err)
	for name, test := range map[string]struct {
		boards []arena.Board
		starts int
	}{
		"one position under two names":   {[]arena.Board{open, renamed}, 1},
		"a board with a piece face down": {[]arena.Board{partly}, 1},
		"the whole game":                 {[]arena.Board{{Position: cdc.Initial()}}, 4},
		"two openings":                   {[]arena.Board{{Start: "12"}, {Start: "34"}}, 2},
	} {
		var tally Tally
		for _, job := range (Pairing{Variant: variant, KeepColors: true}).Jobs(test.boards, 4) {
			tally.Add(arena.Result{Job: job})
		}
		if got := tally.Result(); got.Starts != test.starts || got.Distinct != 2*test.starts {
			t.Errorf("%s: %+v, want %d starts", name, got.Variety, test.starts)
		}
	}
}
