package arena

import (
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol/wakasagi"
	"darkchess/internal/referee/arena/scripted"
)

// wakasagiJob sets a Wakasagi engine, as A, against one that speaks MGTP.
func wakasagiJob(t *testing.T, flags string, faceDown bool) (Engines, Job) {
	t.Helper()
	engines, job := newJob(t, "wakasagi:"+scripted.Command("--mode wakasagi "+flags), scripted.Command(""))
	if job.Rules = cdc.NTU2025.String(); faceDown {
		job.Board.Position = cdc.Initial()
	}
	return engines, job
}

// linesIn returns the lines of the protocol in a trace.
func linesIn(trace []string) (lines []wakasagi.Line) {
	for _, text := range trace {
		if line, err := wakasagi.ParseLine(text); err == nil {
			lines = append(lines, line)
		}
	}
	return lines
}

func TestAWakasagiEngineSeesEveryBoardOfTheWholeGame(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := wakasagiJob(t, flag, true)
	job.Limits.Clock = time.Minute
	for _, job.First = range []Side{A, B} {
		game := play(t, engines, job)
		played, err := game.ChessRecord()
		lines := linesIn(trace())
		if err != nil || game.Forfeit != nil || len(lines) != len(game.Plies) {
			t.Fatalf("%d lines for %d plies; forfeit %v, error %v", len(lines), len(game.Plies), game.Forfeit, err)
		}
		left := [2]time.Duration{time.Minute, time.Minute}
		for i, line := range lines {
			want := wakasagi.NewLine(played.Game.PositionAt(i))
			want.Waiting, want.Timed = job.MoverOf(i) == B, true
			if want.Left[want.Turn], want.Left[want.Turn.Opponent()] = left[A], left[B]; line.String() != want.String() {
				t.Fatalf("line %d is %q, want %q", i, line, want)
			}
			left[job.MoverOf(i)] -= game.Plies[i].Elapsed
		}
	}
}

func TestFaceUpAWakasagiEngineGetsOnlyItsOwnLinesAndTheCoursesPoints(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := wakasagiJob(t, flag, false)
	game := play(t, engines, job)
	lines := linesIn(trace())
	if len(lines) != game.Usage[A].Plies || slices.ContainsFunc(lines, func(l wakasagi.Line) bool { return l.Timed || l.Waiting }) {
		t.Errorf("for %d plies it was sent %v", game.Usage[A].Plies, lines)
	}
	if game.Ending != cdc.QuietLimit.String() || game.Scores != [2]float64{0.4, 0.4} || job.Variant().Traits().MaxPoints != 1 {
		t.Errorf("result = %+v, want a draw at 0.4", game.Result)
	}
}

func TestUnderNTU2025AMoveThatLeavesNoNextOneLoses(t *testing.T) {
	engines, job := wakasagiJob(t, "--greed 1", false)
	position, err := cdc.ParsePosition(strings.Repeat("-", 24) + "r---" + "kpC- r")
	if err != nil {
		t.Fatal(err)
	}
	job.Board.Position = position
	if game := play(t, engines, job); len(game.Plies) != 1 || game.Winner != B || game.Scores != [2]float64{0, 1} {
		t.Errorf("result = %+v after %v, want B's win after c1-a1", game.Result, moves(game))
	}
}

func TestAWakasagiEnginesFaultIsNamed(t *testing.T) {
	t.Parallel()
	for flags, want := range map[string]struct {
		cause  Cause
		detail string
	}{
		"--fault answer-all --delay 0s":   {Illegal, "must not answer a waiting line"},
		"--fault answer-all --delay 30ms": {Illegal, "must not answer a waiting line"},
		"--fault hang":                    {Late, `no reply to the board within 2s; it was sent "????????/????????/????????/???????? r 2000 2000", and printed nothing: a reply is a whole line`},
		"--fault garbage":                 {Illegal, `resign" is no move: want a line such as MOVE A1 B1`},
		"--fault no-newline":              {Illegal, `"thinking...FLIP`},
		"--fault crash":                   {Crash, "out of nodes"},
	} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			engines, job := wakasagiJob(t, flags, true)
			if want.cause == Late {
				job.Limits.Ply = 2 * time.Second
			}
			game := play(t, engines, job)
			wantForfeit(t, game, want.cause, len(game.Plies), want.detail)
		})
	}
}

func TestAnIllegalWakasagiMoveIsGivenInBothNotations(t *testing.T) {
	engines, job := newJob(t, `wakasagi:`+scripted.Command("--mode wakasagi --move 'MOVE A1 H4'"), scripted.Command(""))
	wantForfeit(t, play(t, engines, job), Illegal, 0, `"MOVE A1 H4", which is illegal: in a record's squares that is a1-d8`)
}

func TestAWakasagiEngineWithoutItsPrefixIsRecognised(t *testing.T) {
	_, err := NewEngine(t.Context(), "", scripted.Command("--mode wakasagi --move 'FLIP D2'"), Limits{})
	wantError(t, err, "write wakasagi: before its command")
}

func TestAForgivenWakasagiEngineIsShownTheGameSoFar(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := wakasagiJob(t, flag+` --fault crash --at 3 --once "`+t.TempDir()+`/once"`, true)
	job.Limits.Forgive = true
	game := play(t, engines, job)
	const beforeCrash = 5
	if lines := linesIn(trace()); game.Forfeit != nil || len(game.Pardons) != 1 || len(lines) != beforeCrash+len(game.Plies) {
		t.Errorf("%d lines for %d plies; result = %+v", len(lines), len(game.Plies), game.Result)
	}
}
