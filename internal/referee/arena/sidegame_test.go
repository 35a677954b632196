package arena

import (
	"context"
	"strings"
	"testing"
	"time"

	"darkchess/internal/referee/arena/scripted"
)

// connect4Job has A play in the first column, and so win, unless it is at fault.
func connect4Job(t *testing.T, flags string) (Engines, Job) {
	t.Helper()
	engines, job := newJob(t, scripted.Command("--move 1 "+flags), scripted.Command("--move 2"))
	job.Rules, job.Board = "connect4", Board{Name: "opening", Start: "7"}
	return engines, job
}

func TestASideGameIsRefereed(t *testing.T) {
	engines, job := connect4Job(t, "")
	game := play(t, engines, job)
	if game.Winner != A || game.Red != B || game.Ending != "four-in-a-row" || game.Scores != [2]float64{1, 0} || game.Length() != 7 || game.Verify() != nil {
		t.Errorf("%+v", game)
	}
	job.Board.Start = "111117"
	if fault := play(t, engines, job).Forfeit; fault == nil || fault.Side != A || fault.Cause != Illegal || !strings.Contains(fault.Detail, "column 1 is full") {
		t.Errorf("%+v", fault)
	}
}

func TestAGomocupEngineMaySuggestItsMovesAndSettleAfterThem(t *testing.T) {
	engines, job := newJob(t, "gomocup:"+scripted.Command("--mode gomocup --move 0"), scripted.Command("--mode gomocup --move 1 --name pbrain-b"))
	job.Rules, job.Board = "gomoku", Board{Name: "start", Start: "start"}
	if game := play(t, engines, job); game.Forfeit != nil || game.Winner != A || game.Length() != 9 {
		t.Errorf("%+v, forfeit %v", game.Result, game.Forfeit)
	}
}

func TestAGomocupEngineMayEndItsLinesInAnyWay(t *testing.T) {
	brain := "gomocup:" + scripted.Command("--mode gomocup")
	ctx, cancel := context.WithTimeout(t.Context(), 20*time.Second)
	defer cancel()
	engines, err := NewEngines(ctx, []string{brain + " --move 0 --line-end cr", brain + " --move 1 --line-end crlf"}, Limits{})
	if err != nil {
		t.Fatal(err)
	}
	job := Job{Rules: "gomoku", Board: Board{Name: "start", Start: "start"}, Players: [2]Player{{Engine: engines[A].Name}, {Engine: engines[B].Name}}}
	if game := play(t, engines, job); game.Forfeit != nil || game.Length() != 9 {
		t.Errorf("%+v, forfeit %v", game.Result, game.Forfeit)
	}
}

func TestAPrefixNamesThePlainProtocolForAnAdapter(t *testing.T) {
	adapter := scripted.Command("--move 1 --brain pbrain-yours")
	_, err := NewEngine(t.Context(), "", adapter, Limits{})
	wantError(t, err, "write plain: before its command")

	engines, job := newJob(t, "plain:"+adapter, scripted.Command("--move 2"))
	job.Rules, job.Board = "connect4", Board{Name: "opening", Start: "7"}
	if game := play(t, engines, job); game.Forfeit != nil || game.Winner != A {
		t.Errorf("%+v", game.Result)
	}
}

func TestAnOverrunIsForgivenAsOftenAsTheJobSays(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		fault             string
		allowed, warnings int
		winner            Side
	}{
		"the first is a warning":     {"late", 1, 1, A},
		"the second forfeits":        {"always-late", 1, 2, B},
		"so does the restarted time": {"hang", 1, 2, B},
		"none is left":               {"late", 0, 1, B},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			engines, job := connect4Job(t, "--delay 2100ms --fault "+c.fault)
			job.Limits.Ply, job.Warnings = 2*time.Second, [2]int{c.allowed, 1}
			game := play(t, engines, job)
			if game.Winner != c.winner || game.Warnings != [2]int{c.warnings, 0} || c.winner == B && game.Forfeit.Cause != Late {
				t.Errorf("%+v", game.Result)
			}
		})
	}
}
