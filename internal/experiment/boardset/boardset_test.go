package boardset

import (
	"math"
	"path/filepath"
	"slices"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

func TestTakesTheFirstFairCandidatesAndOrdersThem(t *testing.T) {
	recipe := Standard()
	recipe.Count, recipe.FairnessGames, recipe.RankingPairs, recipe.Playouts = 3, 4, 1, 50
	var fair, kept []int
	boards, err := recipe.Make(t.Context(), func(board Board, _ bool) {
		if math.Abs(board.RedShare-0.5) <= recipe.MaxBias {
			fair = append(fair, board.Candidate)
		}
	})
	if err != nil {
		t.Fatal(err)
	}
	for i, board := range boards {
		kept = append(kept, board.Candidate)
		if i > 0 && board.Score.Mean > boards[i-1].Score.Mean {
			t.Errorf("board %d is easier than the one before", i+1)
		}
	}
	if slices.Sort(kept); len(kept) != 3 || !slices.Equal(kept, fair) {
		t.Errorf("kept candidates %v, but the fair ones were %v", kept, fair)
	}

	folder := t.TempDir()
	if err := Write(folder, boards); err != nil {
		t.Fatal(err)
	}
	if file, err := record.ReadFile(filepath.Join(folder, "03.txt"), cdc.HW2); err != nil || file.Game.Position() != boards[2].Position {
		t.Errorf("the third board does not read back (%v)", err)
	}
	if CheckFolder(folder, 10) == nil {
		t.Error("a second set would overwrite the first")
	}
}
