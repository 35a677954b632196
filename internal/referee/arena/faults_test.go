package arena

import (
	"context"
	"errors"
	"math"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena/scripted"
)

// wantForfeit checks that A lost by a fault after a number of plies.
func wantForfeit(t *testing.T, game Game, cause Cause, plies int, detail string) {
	t.Helper()
	f := game.Forfeit
	if f == nil || f.Side != A || f.Cause != cause || !strings.Contains(f.Detail, detail) {
		t.Fatalf("forfeit = %v, want A's, by %s, with %q", f, cause, detail)
	}
	if game.Ending != Forfeited || game.Winner != B || game.Scores[A] != 0 || game.Scores[B] < cdc.WinPoints || len(game.Plies) != plies {
		t.Errorf("result = %+v after %d plies, want a win for B after %d", game.Result, len(game.Plies), plies)
	}
}

func TestMisbehaviourForfeits(t *testing.T) {
	for _, test := range []struct {
		flags  string
		cause  Cause
		plies  int
		detail string
	}{
		{"--fault illegal --at 2", Illegal, 2, "a1"},
		{"--fault garbage", Illegal, 0, `"\x1b[31mresign" is no move`},
		{"--refuse flip", Refusal, 0, "not today"},
		{"--refuse move", Refusal, 1, "move"},
		{"--fault panic", Crash, 0, `its trace began "panic: the tree is full`},
	} {
		t.Run(test.flags, func(t *testing.T) {
			engines, job := newJob(t, scripted.Command(test.flags), scripted.Command(""))
			wantForfeit(t, play(t, engines, job), test.cause, test.plies, test.detail)
		})
	}
}

func TestABundledEngineWithASettingsFileIsRefused(t *testing.T) {
	_, err := NewEngine(t.Context(), "", scripted.Bundled("--version 1+settings"), Limits{})
	wantError(t, err, "the .toml file beside it")
}

func TestAForfeitShowsWhatWasSentAndWhatWasIgnored(t *testing.T) {
	t.Parallel()
	engines, job := newJob(t, scripted.Command("--fault no-newline"), scripted.Command(""))
	job.Limits.Ply = 2 * time.Second
	wantForfeit(t, play(t, engines, job), Late, 0, `it was sent "12 genmove red", and "thinking...=12 `)
}

func TestALongWaitIsExplainedWhileItLasts(t *testing.T) {
	t.Parallel()
	ctx, cancel := context.WithCancelCause(t.Context())
	watch := Watch{After: 2 * time.Second, Tell: func(text string) { cancel(errors.New(text)) }}
	_, err := NewEngine(watch.Over(ctx), "", scripted.Command("--fault byte-order-mark"), Limits{Startup: time.Minute})
	wantError(t, err, `has not answered name in 2s, and has up to 1m0s; it was sent "1 name", and "\ufeff=1 scripted\r\n" was ignored`)
}

func TestNoBudgetOrLimitOverflowsTheWaitForAMove(t *testing.T) {
	engines, job := newJob(t, scripted.Bundled("--greed 1 --playouts 10000000000000"), scripted.Bundled("--time 2562047h47m16.8s"))
	job.Limits.Ply = math.MaxInt64
	if game := play(t, engines, job); game.Forfeit != nil || engines.Estimate(job) < time.Hour {
		t.Errorf("forfeit %v, estimate %v", game.Forfeit, engines.Estimate(job))
	}
	job.Players[A].Budget.Playouts = protocol.MaxPlayouts + 1
	wantError(t, engines.Check(job), "the most is 1000000000 playouts")
}

func TestAResignationLosesAndIsNoFault(t *testing.T) {
	engines, job := newJob(t, scripted.Command("--fault resign --at 2"), scripted.Command(""))
	game := play(t, engines, job)
	if game.Ending != Resigned || game.Forfeit != nil || game.Winner != B || game.Scores[A] != 0 || game.Scores[B] < cdc.WinPoints || game.Length() != 2 {
		t.Errorf("%+v", game.Result)
	}
}

func TestACrashIsExplainedByTheLinesThatHoldItsCause(t *testing.T) {
	for _, test := range []struct{ log, want string }{
		{"fatal error: out of memory\n\nruntime stack:\nruntime/mcleanup.go:672", `"fatal error: out of memory"`},
		{"thread 'main' panicked at a.rs:1:\nno move\nnote: run with RUST_BACKTRACE=1", `no move"`},
		{"Traceback (most recent call last):\nFile a.py\nKeyError: 18", `"KeyError: 18"`},
		{"panic: recovered\n\nmove a1-a2\nout of nodes", `"out of nodes"`},
	} {
		var log searchLog
		for line := range strings.SplitSeq(test.log, "\n") {
			log.add([]byte(line))
		}
		if got := log.lastWords(); !strings.HasSuffix(got, test.want) {
			t.Errorf("got %s, want %s", got, test.want)
		}
	}
}

func TestFaultAfterTheLastPlyChangesNothing(t *testing.T) {
	engines, job := newJob(t, scripted.Command("--greed 1 --refuse move"), scripted.Command(""))
	job.Board = winInOne(t)
	if game := play(t, engines, job); game.Winner != A || game.Forfeit != nil {
		t.Errorf("result = %+v, want a clean win for A", game.Result)
	}
}

func TestSlowStartIsWaitedFor(t *testing.T) {
	t.Parallel()
	engines, job := newJob(t, scripted.Bundled("--greed 1 --time 1m"), scripted.Command("--fault slow-start --delay 200ms"))
	job.Board, job.Limits.Ply = winInOne(t), time.Millisecond
	if game := play(t, engines, job); game.Forfeit != nil {
		t.Errorf("a start slower than the limit for a ply forfeits: %v", game.Forfeit)
	}
	_, err := NewEngine(t.Context(), "", scripted.Command("--fault slow-start --delay 1m"), Limits{Startup: 20 * time.Millisecond})
	wantError(t, err, "no reply to name within 20ms")
}

func TestLateReplyForfeitsOnTimeAndStaysInItsGame(t *testing.T) {
	t.Parallel()
	engines, job := newJob(t, scripted.Command("--fault late --delay 100ms"), scripted.Command(""))
	job.Limits.Ply = 80 * time.Millisecond
	wantForfeit(t, play(t, engines, job), Late, 0, "genmove within 80ms")

	// The late reply was red's. In the next game it would be illegal, and early.
	job.First, job.Limits.Ply = B, time.Minute
	if next := play(t, engines, job); next.Forfeit != nil || next.Plies[1].Elapsed < 100*time.Millisecond {
		t.Errorf("the next game has forfeit %v and plies %v", next.Forfeit, next.Plies)
	}
}

func TestDeadOrSilentEngineForfeitsUnderAPlayoutBudget(t *testing.T) {
	t.Parallel()
	engines, job := newJob(t, scripted.Bundled("--playouts 1 --fault crash --at 3"), scripted.Bundled("--playouts 1"))
	wantForfeit(t, play(t, engines, job), Crash, 4, `(exit status 3) before its reply to genmove; its last message was "out of nodes"`)

	engines, job = newJob(t, scripted.Bundled("--playouts 1 --fault hang"), scripted.Bundled("--playouts 1"))
	job.Limits.Ply = 10 * time.Millisecond
	wantForfeit(t, play(t, engines, job), Hang, 0, "no reply to genmove")
}

func TestEngineThatIgnoresQuitIsKilled(t *testing.T) {
	t.Parallel()
	c, err := connect(&contestant{words: Engine{Command: scripted.Command("--fault linger")}.Words()}, isReply)
	if err != nil {
		t.Fatal(err)
	}
	if exit := c.close(); exit.Status == "exit status 0" {
		t.Error("the referee waited for the engine to end by itself")
	}
}

func TestEngineThatNeverStartsIsNotScored(t *testing.T) {
	for command, want := range map[string]string{
		filepath.Join(t.TempDir(), "absent"): "absent",
		"agent --preset classic":             "there is no agent beside",
		scripted.Command("--fault no-start"): "cannot load the tables",
		`"unclosed`:                          "Unterminated",
		" ":                                  "empty",
	} {
		_, err := NewEngine(t.Context(), "", command, Limits{})
		wantError(t, err, want)
	}
	engines, job := newJob(t, scripted.Bundled(""), scripted.Bundled(""))
	job.Players[B].Flags = []string{"--fault", "no-start"}
	_, err := engines.Play(t.Context(), job)
	wantError(t, err, "cannot start")
}

func TestStandardErrorIsNeitherProtocolNorBlocking(t *testing.T) {
	t.Parallel()
	engines, job := newJob(t, scripted.Bundled("--fault noise --at 2"), scripted.Bundled(""))
	game := play(t, engines, job)
	if game.Forfeit != nil {
		t.Fatal(game.Forfeit)
	}
	if got := game.Plies[2].Figures["value"]; got != 2 {
		t.Errorf("the noisy ply has value %v, want its own, 2", got)
	}
}
