package fit

import (
	"errors"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/chess/deal"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/experiment/selfplay"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func playGames(t testing.TB, games int) []string {
	t.Helper()
	folder := selfplay.Folder{Path: t.TempDir(), Source: selfplay.Local(1), Progress: func(int, int) {}}
	return must(folder.Fill(t.Context(), selfplay.Plan{Weights: must(eval.Load("")), Nodes: 20, FaceDown: 0.5, Seed: 1}, games))
}

func TestAFitFromNothingLearnsAndSkipsABadFileAndDoesNotDependOnTheWorkers(t *testing.T) {
	paths, foreign := playGames(t, 70), filepath.Join(t.TempDir(), "notes.samples")
	if err := os.WriteFile(foreign, []byte("notes"), 0o644); err != nil {
		t.Fatal(err)
	}
	var (
		curve    []Point
		warnings string
	)
	watcher := Watcher{Warn: func(err error) { warnings += err.Error() }, Point: func(p Point) { curve = append(curve, p) }}
	plan := Plan{Epochs: 1.5, Lambda: 0.5, Rate: 0.01, Seed: 1, Workers: 1}
	alone := must(Run(t.Context(), new(eval.Weights), paths, plan, watcher))
	if first, last := curve[0].HeldOut, curve[len(curve)-1].HeldOut; last.FaceUp >= first.FaceUp || last.FaceDown >= first.FaceDown || last.Policy >= first.Policy {
		t.Errorf("the held-out loss went from %v to %v", first, last)
	}
	plan.Workers = 3
	if *must(Run(t.Context(), new(eval.Weights), append(paths, foreign), plan, watcher)) != *alone || !strings.Contains(warnings, foreign) {
		t.Errorf("three workers and a foreign file gave other weights, or the wrong warning: %q", warnings)
	}
}

func TestAFitCanLeaveTheFaceUpNetworksAlone(t *testing.T) {
	start, plan := must(eval.Load("")), Plan{Epochs: 1, Rate: 0.003, KeepFaceUp: true, Workers: 1}
	start.Round()
	if end := must(Run(t.Context(), start, playGames(t, 10), plan, Watcher{Point: func(Point) {}})); end.FaceUp != start.FaceUp || end.FaceDown == start.FaceDown {
		t.Error("the face-up networks changed, or the face-down ones did not")
	}
}

func TestATargetBlendsTheResultWithLaterSearchesBackToARandomMove(t *testing.T) {
	game := samples.Game{Start: deal.Sparse(1).WithTurn(cdc.Red), Result: samples.Value{{Win: 1, Lead: 1}}}
	position := game.Start
	for i, redWins := range []float32{0.4, 0.2, 0.6, 0.6} {
		moves := position.AppendMoves(nil)
		ply := samples.Ply{Ply: cdc.Ply{Move: moves[0]}, Best: moves[0], Value: samples.Value{{Win: redWins, Lead: 0.5}, {Win: 0.1}}}
		if i == 1 {
			ply.Best = moves[1]
		}
		game.Plies, position = append(game.Plies, ply), position.After(ply.Ply)
	}
	// The mover's result comes first.
	want := [][2]result{{{0.25, 0.125}, {0.1, 0}}, {{0.1, 0}, {0.2, 0.1}}, {{0.825, 0.69375}, {0.04375, 0}}, {{0.025, 0}, {0.9, 0.825}}}
	for i, e := range appendExamples(nil, &game, 0.75) {
		for side, got := range e.target {
			// Patience takes a little off, and never adds.
			if w := want[i][side]; got.win >= w.win || got.win < 0.999*w.win || math.Abs(float64(got.winTimesLead-w.winTimesLead)) > 0.001 {
				t.Errorf("ply %d, side %d: got %v, want just under %v", i, side, got, w)
			}
		}
	}
}

func TestAFitWhoseStepsAreTooLargeKeepsNoWeights(t *testing.T) {
	weights, err := Run(t.Context(), must(eval.Load("")), playGames(t, 10), Plan{Epochs: 20, Rate: 1, Workers: 1}, Watcher{Point: func(Point) {}})
	if weights != nil || !errors.Is(err, ErrDiverged) {
		t.Errorf("got the error %v", err)
	}
}
