package compat

import (
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
	"darkchess/internal/chess/deal"
	"darkchess/internal/experiment/learn"
	"darkchess/internal/experiment/samples"
)

const second = "testdata/0.2.0/"

func TestSamplesHoldTheirGames(t *testing.T) {
	games := must(samples.Read(second + "games.samples"))
	if first := games[0].Plies[0]; len(games) != 2 || len(games[1].Plies) != 92 || first.Best.String() != "d5-b5" || int(1000*first.Value[cdc.Red].Win) != 817 {
		t.Errorf("got %d games, which begin with %+v", len(games), first)
	}
}

func TestAHopeModelKeepsItsCoefficients(t *testing.T) {
	_, model, err := hope.Load(second + "hope.json")
	if err != nil || model.Heads[0][0] != 4.23 || model.Heads[3][9] != -0.066 {
		t.Fatalf("got %v, %v", model, err)
	}
	board, forecast := eval.NewBoard(must(cdc.ParsePosition("K-M-----g--------p--P-------m--k r"))), eval.Forecast{{Win: 0.1, WinLead: 0.2, Outlook: 0.8}, {Win: 0.6, Certainty: 0.03, Outlook: 1}}
	model.Weight = 0.8
	// These are the figures of the release that wrote the file.
	if model.Correct(&forecast, &board, cdc.Red); forecast[cdc.Red].Win != 0.7838681 || forecast[cdc.Red].WinLead != 0.43641168 || forecast[cdc.Black].Win != 0.120560855 {
		t.Errorf("got %+v", forecast)
	}
}

func TestAHopeModelOfFormat2PredictsAsItDid(t *testing.T) {
	packed := must(os.Open("testdata/0.3.0/hope.bin.gz"))
	defer packed.Close() //nolint:errcheck // only read
	model := must(hope.Decode(must(io.ReadAll(must(gzip.NewReader(packed))))))
	var (
		position  = deal.Random(1)
		board     = eval.NewBoard(position)
		evaluator = eval.New(new(eval.Weights))
		means     [2]float32
		logits    [2]int32
		sums      eval.Sums
		forecast  eval.Forecast
	)
	hope.NewPredictor(&model.Playouts).Rate(means[:], &board, position.AppendMoves(nil)[:2])
	evaluator.LoadHope(&model.Points, &model.Policy)
	board.MarkWeak(cdc.Black)
	evaluator.Refresh(&sums, &board)
	evaluator.Forecast(&forecast, &board, &sums)
	evaluator.Rate(logits[:], &board, position.AppendMoves(nil)[:2])
	if got := fmt.Sprint(means, logits, forecast[cdc.Red].Win, forecast[cdc.Red].WinLead); got != "[-0.29515314 -0.13685167] [-967 -181] 0.5347392 0.34012005" {
		t.Error(got)
	}
}

func TestALearningRunKeepsItsRounds(t *testing.T) {
	rounds := must(learn.ReadHistory(second)).Rounds
	if last := rounds[len(rounds)-1]; len(rounds) != 4 || last.Settings.Games != 70_000 || !last.Accepted() || !last.Test.IsWin() {
		t.Errorf("got %+v", rounds)
	}
}

func TestWeightsOfFormat2JudgeAndRateAsTheyDid(t *testing.T) {
	var (
		evaluator = eval.New(must(eval.Load(second + "weights.bin")))
		position  = must(cdc.ParsePosition("XXXXXgXXXXXXXMXXXXXXXXpXXXXXXXXX b"))
		board     = eval.NewBoard(position)
		sums      eval.Sums
		forecast  eval.Forecast
		logits    [2]int32
	)
	evaluator.Refresh(&sums, &board)
	evaluator.Forecast(&forecast, &board, &sums)
	evaluator.Rate(logits[:], &board, position.AppendMoves(nil)[:2])
	if win := forecast[cdc.Red].Win; win != 0.33133945 || logits != [2]int32{-2777, -2461} {
		t.Errorf("got a chance of %v, and logits of %v", win, logits)
	}
}
