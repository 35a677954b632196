package arena

import (
	"math"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/referee/arena/scripted"
)

func TestAGameIsAdjudicatedOnlyWhenBothEnginesAgree(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		name, a, b string
		threshold  float64
		winner     Side
	}{
		{"both see A win", "--value 0.7", "--value -0.7", 0.7, A},
		{"both see B win", "--value -0.9", "--value 0.8", 0.7, B},
		{"it is not asked for", "--value 1", "--value -1", 0, Nobody},
		{"the loser still hopes", "--value 0.9", "--value -0.6", 0.7, Nobody},
		{"each sees itself win", "--value 0.9", "--value 0.9", 0.7, Nobody},
		{"one gives no value", "--value 0.9", "--value none", 0.7, Nobody},
	} {
		engines, job := newJob(t, scripted.Command(test.a), scripted.Command(test.b))
		job.Limits.Adjudicate = test.threshold
		game := play(t, engines, job)
		if test.winner == Nobody {
			if game.Ending == Adjudicated {
				t.Errorf("%s: adjudicated after %d plies", test.name, game.Length())
			}
			continue
		}
		read, err := game.ChessRecord()
		if err != nil || game.Ending != Adjudicated || game.Winner != test.winner || game.Length() != adjudicationPlies || game.Forfeit != nil {
			t.Fatalf("%s: %+v (%v)", test.name, game.Result, err)
		}
		kept := read.Game.Position().Material(game.ColorOf(test.winner))
		if want := 1 + 0.3*float64(kept)/cdc.FullMaterial; math.Abs(game.Scores[test.winner]-want) > 1e-9 || game.Scores[test.winner.Other()] != 0 {
			t.Errorf("%s: the scores are %v, want %v for the winner", test.name, game.Scores, want)
		}
		if !strings.Contains(read.Result, "wins (adjudication)") {
			t.Errorf("%s: the record says %q", test.name, read.Result)
		}
	}
}

func TestAPlyWithNoValueStartsTheCountAgain(t *testing.T) {
	t.Parallel()
	engines, job := newJob(t, scripted.Command("--value 1 --fault skip-report --at 2"), scripted.Command("--value -1"))
	job.Limits.Adjudicate = DefaultAdjudication
	if game := play(t, engines, job); game.Ending != Adjudicated || game.Length() != 3+adjudicationPlies {
		t.Errorf("%s after %d plies", game.Ending, game.Length())
	}
}

func TestNoGameIsAdjudicatedWhilePiecesAreFaceDown(t *testing.T) {
	engines, job := newWholeGame(t, scripted.Command("--value 1"), scripted.Command("--value -1"))
	job.Rules, job.Limits.Adjudicate = "hw2", DefaultAdjudication
	game := play(t, engines, job)
	read, err := game.ChessRecord()
	if err != nil || game.Ending != Adjudicated || read.Game.Position().Bitboard(cdc.FaceDown) != 0 {
		t.Errorf("%s at %v (%v)", game.Ending, read.Game.Position(), err)
	}
}

func TestASideGameIsNotAdjudicated(t *testing.T) {
	engines, job := connect4Job(t, "")
	job.Limits.Adjudicate = DefaultAdjudication
	wantError(t, engines.Check(job), "connect4 cannot be adjudicated")
}
