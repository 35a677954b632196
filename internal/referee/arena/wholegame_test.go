package arena

import (
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/luck"
	"darkchess/internal/chess/deal"
	"darkchess/internal/referee/arena/scripted"
)

var modes = []string{"", "file", "socket"}

func commandIn(mode, flags string) string {
	if mode == "" {
		return scripted.Command(flags)
	}
	return mode + ":" + scripted.Command("--mode "+mode+" "+flags)
}

func newWholeGame(t *testing.T, a, b string) (Engines, Job) {
	t.Helper()
	engines, job := newJob(t, a, b)
	job.Board, job.Rules, job.Deal = Board{Name: "whole", Position: cdc.Initial()}, "final2016", 5
	return engines, job
}

func TestAWholeGameFollowsItsSecretInEveryMode(t *testing.T) {
	t.Parallel()
	for i, mode := range modes {
		engines, job := newWholeGame(t, commandIn(mode, "--greed 1"), commandIn("socket", "--greed 1"))
		job.First, job.Deal = Side(i%2), uint64(i)
		game := play(t, engines, job)
		read, err := game.ChessRecord()
		replayed := read.Game
		if err != nil || game.Forfeit != nil || replayed.Ending() == cdc.Unfinished {
			t.Fatalf("%q: ending %s, forfeit %v, error %v", mode, game.Ending, game.Forfeit, err)
		}
		secret := deal.Secret(job.Deal, cdc.Initial())
		for i := range replayed.Len() {
			if ply := replayed.Ply(i); ply.Move.IsFlip() && ply.Revealed != secret[ply.Move.To()] {
				t.Errorf("%q: %v, but %v lay there", mode, ply, secret[ply.Move.To()])
			}
		}
		if color := replayed.Ply(0).Revealed.Color(); game.ColorOf(job.First) != color || game.Scores[job.First] != replayed.Score(color) {
			t.Errorf("%q: the first flip was %v, and the result is %+v", mode, color, game.Result)
		}
		if ofFirst := luck.Of(replayed); ofFirst == 0 || game.Luck != [...]float64{A: ofFirst, B: -ofFirst}[job.First] {
			t.Errorf("%q: A's luck is %v, and that of %v, who began, %v", mode, game.Luck, job.First, ofFirst)
		}
	}
}

func TestNothingThatAnEngineHearsDependsOnTheSecretBeforeAFlip(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := newWholeGame(t, scripted.Bundled("--fault crash "+flag), scripted.Command(""))
	trace()
	play(t, engines, job)
	first := trace()
	job.Deal++
	play(t, engines, job)
	if second := trace(); !slices.Equal(first, second) || first[len(first)-1] != "12 genmove unknown" {
		t.Errorf("it heard %q, and with another deal %q", first, second)
	}
}

func TestFaultsForfeitInEveryMode(t *testing.T) {
	t.Parallel()
	for _, mode := range modes {
		for fault, want := range map[string]Cause{"crash": Crash, "illegal": Illegal, "hang": Late} {
			t.Run(mode+" "+fault, func(t *testing.T) {
				t.Parallel()
				engines, job := newWholeGame(t, commandIn(mode, "--at 2 --fault "+fault), scripted.Command(""))
				if fault == "hang" {
					job.Limits.Clock = 2 * time.Second
				}
				game := play(t, engines, job)
				if game.Forfeit == nil || game.Forfeit.Cause != want || game.Winner != B || game.Scores[B] < 1 {
					t.Errorf("%+v", game.Result)
				} else if fault == "crash" && !strings.Contains(game.Forfeit.Detail, "out of nodes") {
					t.Errorf("%q lacks the engine's last words", game.Forfeit.Detail)
				}
			})
		}
	}
}

func TestAnEngineThatNeverStartsStopsTheRunInThePlatformsModes(t *testing.T) {
	for _, mode := range []string{"file", "socket"} {
		for _, first := range []Side{A, B} {
			engines, job := newWholeGame(t, commandIn(mode, "--fault no-start"), scripted.Command(""))
			job.First = first
			_, err := engines.Play(t.Context(), job)
			wantError(t, err, "cannot start")
			wantError(t, err, `its last message was "cannot load the tables"`)
		}
	}
}

func TestAFileEngineThatFailsOnlyOnThisBoardForfeits(t *testing.T) {
	engines, job := newJob(t, commandIn("file", "--fault face-up"), scripted.Command(""))
	wantForfeit(t, play(t, engines, job), Crash, 0, "left no move.txt")
}

func TestAGameClockReplacesThePlyLimitAndRunsDown(t *testing.T) {
	t.Parallel()
	const clock, delay = 20 * time.Second, 400 * time.Millisecond
	for _, mode := range modes {
		flag, trace := tracing(t)
		engines, job := newWholeGame(t, commandIn(mode, "--fault late --at 2 --delay 400ms "+flag), scripted.Command("--fault crash --at 3"))
		job.Limits.Clock, job.Limits.Ply = clock, delay/2
		if game := play(t, engines, job); game.Winner != A {
			t.Fatalf("%q: %+v", mode, game.Forfeit)
		}
		var told []time.Duration
		for _, line := range trace() {
			words := strings.Fields(line)
			switch number, _ := strconv.Atoi(words[len(words)-1]); words[0] {
			case "allowance": // a fortieth of what lies above a quarter of the clock
				told = append(told, clock/4+40*time.Duration(number)*time.Microsecond)
			case "16":
				told = append(told, time.Duration(number)*time.Millisecond)
			}
		}
		if len(told) < 3 || slices.Max(told) > clock || slices.Min(told) > clock-delay+2*time.Millisecond {
			t.Errorf("%q: the engine was told %v", mode, told)
		}
	}
}
