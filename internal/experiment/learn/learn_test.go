package learn

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/selfplay"
	"darkchess/internal/results/stats"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// newRun learns from nothing and from good games, so that its one round is sure to win.
func newRun(t *testing.T, folder string, teacher []string) *Run {
	t.Helper()
	return &Run{
		Settings: Settings{
			Play: selfplay.Plan{Nodes: 1, FaceDown: 0.5, Seed: 1}, Games: 4, Window: 2, TestGames: 30, TestNodes: 30,
			Fit: fit.Plan{Epochs: 4, Lambda: 0.5, Rate: 0.02},
		},
		Folder: folder, Start: new(eval.Weights), Yardstick: new(eval.Weights), Earlier: teacher, Source: selfplay.Local(1), Workers: 2,
		Warn: func(err error) { t.Error(err) }, Log: func(string) {}, Done: func(History) error { return nil },
	}
}

func TestTheHistoryCountsTheTimeOfOtherMachines(t *testing.T) {
	var elsewhere time.Duration
	run := newRun(t, t.TempDir(), nil)
	run.Start = must(eval.Load(""))
	run.Elsewhere = func() time.Duration { return elsewhere }
	run.Source = func(context.Context, selfplay.Plan, []selfplay.Batch, func(selfplay.Batch, []byte) error) error {
		elsewhere += 3 * time.Hour
		return context.Canceled
	}
	if err := run.Learn(t.Context(), 1); !errors.Is(err, context.Canceled) {
		t.Fatal(err)
	}
	if hours := must(ReadHistory(run.Folder)).CPUHours; int(hours) != 3 {
		t.Errorf("%v CPU hours, want 3", hours)
	}
}

func TestARunThatIsStoppedInEachPhaseEndsAsOneThatIsNot(t *testing.T) {
	teacher := must(selfplay.Folder{Path: t.TempDir(), Source: selfplay.Local(1), Progress: func(int, int) {}}.
		Fill(t.Context(), selfplay.Plan{Weights: must(eval.Load("")), Nodes: 20, FaceDown: 0.5}, 70))
	whole, stopped := t.TempDir(), t.TempDir()
	if err := newRun(t, whole, teacher).Learn(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	batches := 0
	for _, phase := range []string{"playing", "fitted to 0", "testing", "never"} {
		ctx, stop := context.WithCancel(t.Context())
		run, local := newRun(t, stopped, teacher), selfplay.Local(1)
		run.Log = func(text string) {
			if strings.Contains(text, phase) {
				stop()
			}
		}
		run.Source = func(ctx context.Context, plan selfplay.Plan, missing []selfplay.Batch, keep func(selfplay.Batch, []byte) error) error {
			batches += len(missing)
			return local(ctx, plan, missing, keep)
		}
		if err := run.Learn(ctx, 1); errors.Is(err, context.Canceled) == (phase == "never") {
			t.Fatalf("stopped at %q: %v", phase, err)
		}
		stop()
	}
	want, got := must(ReadHistory(whole)).Rounds[0], must(ReadHistory(stopped)).Rounds[0]
	best := must(eval.Load(filepath.Join(stopped, BestFile)))
	if !got.Accepted() || got.Test != want.Test || batches != 1 || *best != *must(eval.Load(filepath.Join(whole, "round-001.bin"))) {
		t.Errorf("got %+v after %d batches, want %+v and the same weights", got, batches, want)
	}

	other := newRun(t, whole, nil)
	other.Start = best
	if err := other.Learn(t.Context(), 1); err == nil || !strings.Contains(err.Error(), "--from") {
		t.Errorf("another start in the same folder: %v", err)
	}
}

func TestFromNothingTheFirstRoundAlreadyPlaysWell(t *testing.T) {
	run := newRun(t, t.TempDir(), nil)
	run.Games, run.Fit.Rate = 25, 0.0001
	if err := run.Learn(t.Context(), 2); err != nil {
		t.Fatal(err)
	}
	if first := must(ReadHistory(run.Folder)).Rounds[0]; !first.Accepted() {
		t.Errorf("against no weights: %v", first.Test)
	}
}

func TestALoserIsNotKept(t *testing.T) {
	run := newRun(t, t.TempDir(), nil)
	run.Start, run.Fit.Rate = must(eval.Load("")), 0.003 // four games teach them nothing good
	if err := run.Learn(t.Context(), 1); err != nil {
		t.Fatal(err)
	}
	if must(ReadHistory(run.Folder)).Rounds[0].Accepted() || *must(eval.Load(filepath.Join(run.Folder, BestFile))) != *run.Start {
		t.Error("the loser was kept")
	}
	if *must(eval.Load(run.weightsPath(1))) == *run.Start {
		t.Error("the round fitted nothing")
	}
}

func TestAWinNeedsAGainInAllAndALossInNeitherGame(t *testing.T) {
	gain, level, loss := stats.Pairs{0, 10, 100, 150, 40}, stats.Pairs{5, 45, 200, 45, 5}, stats.Pairs{0, 70, 200, 30, 0}
	for result, want := range map[Result]bool{{gain, level}: true, {level, gain}: true, {level, level}: false, {gain, loss}: false} {
		if result.IsWin() != want {
			t.Errorf("%v: a win is %v", result, !want)
		}
	}
}

func TestADamagedHistoryIsNamed(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, historyFile), []byte(`{"version": 9}`), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, err := ReadHistory(folder); err == nil || !strings.Contains(err.Error(), historyFile) || !strings.Contains(err.Error(), "9") {
		t.Errorf("got %v", err)
	}
}

func TestASecondRunInOneFolderIsRefused(t *testing.T) {
	first := newRun(t, t.TempDir(), nil)
	first.Done = func(History) error {
		if err := newRun(t, first.Folder, nil).Learn(t.Context(), 0); err == nil || !strings.Contains(err.Error(), "another process") {
			t.Errorf("the second run gave %v", err)
		}
		return nil
	}
	if err := errors.Join(first.Learn(t.Context(), 0), newRun(t, first.Folder, nil).Learn(t.Context(), 0)); err != nil {
		t.Error(err)
	}
}
