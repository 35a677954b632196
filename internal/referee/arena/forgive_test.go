package arena

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/internal/referee/arena/scripted"
)

// once returns the flag that keeps an engine from repeating its fault when it is started again.
func once(t *testing.T) string { return ` --once "` + filepath.Join(t.TempDir(), "done") + `"` }

func sinceLastReset(heard []string) []string {
	for slices.Contains(heard, "7 reset_board") {
		heard = heard[slices.Index(heard, "7 reset_board")+1:]
	}
	return heard
}

func TestAForgivenEngineRejoinsTheGameInEveryMode(t *testing.T) {
	t.Parallel()
	for _, mode := range modes {
		for fault, cause := range map[string]Cause{"crash": Crash, "illegal": Illegal} {
			// The opponent's own first fault is forgiven too, and its second ends the game.
			engines, job := newWholeGame(t, commandIn(mode, "--at 3 --fault "+fault+once(t)), scripted.Command("--fault crash --at 5"))
			job.Limits.Forgive = true
			game := play(t, engines, job)
			if p := game.Pardons; len(p) != 2 || p[0].Fault.Side != A || p[0].Fault.Cause != cause || p[0].After != 4 || p[1].Fault.Side != B || p[1].After != 9 {
				t.Fatalf("%q, %s: pardons %+v", mode, fault, p)
			}
			if game.Winner != A || game.Forfeit == nil || game.Length() != 17 || game.Verify() != nil {
				t.Errorf("%q, %s: %+v", mode, fault, game.Result)
			}
			for i, ply := range game.Plies {
				if logs := mode == "" || i%2 == 1; logs && ply.PV == "" {
					t.Errorf("%q, %s: ply %d has lost its report", mode, fault, i)
				}
			}
		}
	}
}

func TestAForgivenEngineHearsTheBoardThePliesAndItsClock(t *testing.T) {
	flag, trace := tracing(t)
	engines, job := newJob(t, scripted.Command("--fault crash --at 2 "+flag), scripted.Command(""))
	job.Limits.Forgive, job.Limits.Clock = true, time.Minute
	game, heard := play(t, engines, job), sinceLastReset(trace())
	replay := heard[slices.Index(heard, "14 ready")+1+32:]
	for i, ply := range game.Plies[:2] {
		if want := "10 move " + strings.Replace(ply.Move, "-", " ", 1); replay[i] != want {
			t.Errorf("it heard %q, want %q", replay[i], want)
		}
	}
	if !strings.HasPrefix(replay[2], "16 time_left red 5") || replay[3] != "12 genmove red" {
		t.Errorf("it then heard %q", replay[2:4])
	}
}

func TestTheTimeBeforeAForgivenCrashStaysSpent(t *testing.T) {
	t.Parallel()
	for at, command := range map[string]string{"1": "15 time_setting ", "2": "16 time_left red "} {
		flag, trace := tracing(t)
		engines, job := newJob(t, scripted.Command("--fault late-crash --at "+at+" --delay 1s "+flag+once(t)), scripted.Command(""))
		job.Limits.Forgive, job.Limits.Clock = true, time.Minute
		game, heard := play(t, engines, job), sinceLastReset(trace())
		told := heard[slices.IndexFunc(heard, func(line string) bool { return strings.HasPrefix(line, command) })]
		var left int
		if _, err := fmt.Sscanf(told, command+"%d", &left); err != nil || left > 59_000 || len(game.Pardons) != 1 {
			t.Errorf("after %d pardons at its ply %s it heard %q (%v)", len(game.Pardons), at, told, err)
		}
	}
}

func TestASecondFaultOrALossOnTimeIsNotForgiven(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		flags          string
		cause          Cause
		plies, pardons int
	}{{"--fault illegal", Illegal, 0, 1}, {"--refuse flip", Refusal, 0, 1}, {"--refuse move", Refusal, 1, 1}, {"--fault hang", Late, 0, 0}} {
		engines, job := newJob(t, scripted.Command(test.flags), scripted.Command(""))
		job.Limits.Forgive, job.Limits.Ply = true, 2*time.Second
		game := play(t, engines, job)
		if wantForfeit(t, game, test.cause, test.plies, ""); len(game.Pardons) != test.pardons {
			t.Errorf("%s: pardons %+v", test.flags, game.Pardons)
		}
	}
}

func TestOnlyDarkChessForgives(t *testing.T) {
	wantError(t, Limits{Forgive: true}.Check(VariantOf("connect4")), "cannot be forgiven")
}
