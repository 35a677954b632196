package selfplay

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/samples"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestAFolderGetsOnlyTheGamesThatItLacksAndTheSameOnAnyWorkers(t *testing.T) {
	const games = BatchGames + 10
	plan := Plan{Weights: must(eval.Load("")), Nodes: 1, FaceDown: 0.1, TablePieces: 2, Seed: 1}
	var (
		played   int
		warnings []string
	)
	folder := Folder{
		Path: t.TempDir(), Source: Local(2), Progress: func(n, _ int) { played = n },
		Warn: func(err error) { warnings = append(warnings, err.Error()) },
	}
	paths := must(folder.Fill(t.Context(), plan, games))
	last := must(os.ReadFile(paths[1]))
	if played != games || len(must(samples.Decode(last))) != 10 {
		t.Fatalf("played %d games, want %d", played, games)
	}
	if err := os.Truncate(paths[1], 100); err != nil {
		t.Fatal(err)
	}
	folder.Source = Local(1)
	must(folder.Fill(t.Context(), plan, games))
	if played != 10 || !bytes.Equal(must(os.ReadFile(paths[1])), last) || len(warnings) != 1 || !strings.Contains(warnings[0], paths[1]) {
		t.Errorf("mending a file played %d games, with the warnings %q", played, warnings)
	}
	plan.Seed++
	if other := must(folder.Fill(t.Context(), plan, 1)); other[0] == paths[0] {
		t.Error("another seed has the same file")
	}
}

func TestADuelIsLevelBetweenEqualsAndFindsTheBetterWeights(t *testing.T) {
	bundled := must(eval.Load(""))
	for _, faceDown := range []bool{false, true} {
		duel := Duel{Pairs: 8, Nodes: 50, FaceDown: faceDown, Seed: 1, Workers: 2}
		if pairs := must(duel.Play(t.Context(), bundled, bundled)); pairs[2] != duel.Pairs {
			t.Errorf("face down %v: equal weights gave %v", faceDown, pairs)
		}
		if pairs := must(duel.Play(t.Context(), bundled, new(eval.Weights))); pairs[3]+pairs[4] < 7 {
			t.Errorf("face down %v: against no weights, %v", faceDown, pairs)
		}
	}
}
