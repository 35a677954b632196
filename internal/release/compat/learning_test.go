package compat

import (
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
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
	if model := must(hope.Load(second + "hope.json")); model[hope.Win][0] != 4.23 || model[hope.RestKept][9] != -0.066 {
		t.Errorf("got %v", model)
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
