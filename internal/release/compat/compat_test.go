package compat

import (
	"math/bits"
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/endgame"
	"darkchess/internal/ai/eval"
	"darkchess/internal/chess/material"
	"darkchess/internal/chess/record"
	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/study"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
)

const first = "testdata/0.1.0/"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestJournalsReplay(t *testing.T) {
	for name, want := range map[string][]int{"match": {38, 81}, "face-down": {80, 79}, "connect4": {11, 11}} {
		reader := must(journal.NewReader(first + name + ".jsonl"))
		var plies []int
		err := reader.Games(func(game arena.Game) error {
			plies = append(plies, game.Length())
			return game.Verify()
		})
		reader.Close()
		if err != nil || !slices.Equal(plies, want) {
			t.Errorf("%s: games of %v plies, want %v: %v", name, plies, want, err)
		}
	}
}

func TestAJournalGivesTheSummaryThatWasStoredWithIt(t *testing.T) {
	reader := must(journal.NewReader(first + "match.jsonl"))
	defer reader.Close()
	got, want := must(match.Read(reader.Header, must(reader.AllResults()))).Summary("match"), must(summary.Read(first+"match.json"))
	if a, b := got.Match.Total, want.Match.Total; a.WDL != b.WDL || a.Points != b.Points || a.Games != 2 || got.Setup.Budget != want.Setup.Budget {
		t.Errorf("got %+v, want %+v", a, b)
	}
}

func TestARecordReplays(t *testing.T) {
	ending, plies := record.FirstEnding(must(record.ReadFile(first+"record.txt", cdc.HW2)).Game)
	if ending != cdc.NoMove || plies != 38 {
		t.Errorf("got %v after %d plies", ending, plies)
	}
}

func TestARecordKeepsItsRules(t *testing.T) {
	if rules := must(record.ReadFile("testdata/0.3.0/record.txt", cdc.Olympiad)).Game.Rules(); rules.String() != "hw2:4" {
		t.Errorf("got %v", rules)
	}
}

func TestAStudyFileMeansTheSame(t *testing.T) {
	spec := must(study.New(must(study.ReadFile(first + "study.toml")))).Spec()
	if spec.Kind != summary.KindSweep || spec.Preset != "classic" || spec.Games != 40 || spec.Confirm != 20 || spec.Seed != 7 ||
		spec.Rules != cdc.Server2021 || !spec.Sparse || spec.Budget.Playouts != 400 || spec.OpponentBudget.Time.String() != "5ms" ||
		spec.Fixed["pruning"] != "off" || len(spec.Vary) != 2 || strings.Join(spec.Vary[0].Values, " ") != "0.1 0.4" {
		t.Errorf("got %+v", spec)
	}
}

func TestWeightsJudgeAsTheyDid(t *testing.T) {
	evaluator := eval.New(must(eval.Load(first + "weights.bin")))
	for text, want := range map[string][2]float32{
		"-g-pM--r-P-cn-G---R-p--N-C-mK--P r": {0.77850306, 0.015071056},
		"XXXXXgXXXXXXXMXXXXXXXXpXXXXXXXXX b": {0.33270836, 0.42247546},
	} {
		var (
			sums     eval.Sums
			forecast eval.Forecast
		)
		board := eval.NewBoard(must(cdc.ParsePosition(text)))
		evaluator.Refresh(&sums, &board)
		if evaluator.Forecast(&forecast, &board, &sums); [2]float32{forecast[cdc.Red].Win, forecast[cdc.Black].Win} != want {
			t.Errorf("%s: got %v, want chances of %v", text, forecast, want)
		}
	}
}

func TestATableHoldsWhatTheSolverFinds(t *testing.T) {
	pieces := []cdc.Piece{cdc.NewPiece(cdc.Red, cdc.Guard), cdc.NewPiece(cdc.Red, cdc.Rook), cdc.NewPiece(cdc.Black, cdc.Minister)}
	var living material.Set
	for _, piece := range pieces {
		living = living.With(piece)
	}
	stored, solved := endgame.New(first, func(err error) { t.Error(err) }), endgame.New("", nil)
	for _, tables := range []*endgame.Tables{stored, solved} {
		tables.Prepare(living, func() bool { return false })
	}
	if !stored.IsOnDisk(living) {
		t.Fatal("the file was not used")
	}
	for placement := range 1 << (5 * len(pieces)) {
		squares, occupied := [cdc.NumSquares]cdc.Piece{}, uint32(0)
		for i, piece := range pieces {
			square := placement >> (5 * i) % cdc.NumSquares
			squares[square], occupied = piece, occupied|1<<square
		}
		if bits.OnesCount32(occupied) < len(pieces) {
			continue
		}
		for _, mover := range []cdc.Color{cdc.Red, cdc.Black} {
			got, known := stored.Probe(living, &squares, occupied, mover)
			if want, _ := solved.Probe(living, &squares, occupied, mover); !known || got != want {
				t.Fatalf("placement %d, %v to move: got %v, want %v", placement, mover, got, want)
			}
		}
	}
}
