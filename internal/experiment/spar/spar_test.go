package spar

import (
	"math"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/learned"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestASearchUsesMostOfItsNodesButBeginsNoDepthLate(t *testing.T) {
	const nodes = 600
	p := NewPlayer(eval.New(must(eval.Load(""))), nil, nodes)
	least := math.MaxInt
	for seed := range uint64(40) {
		p.choose(cdc.NewGame(deal.Contested(seed), cdc.HW2))
		least = min(least, p.search.Nodes())
	}
	if least < lastStart*nodes || least >= nodes {
		t.Errorf("the shortest search had %d nodes", least)
	}
}

func TestHopeForeseesHowItsSparringGamesEnd(t *testing.T) {
	const games = 150
	model, evaluator := must(learned.Hope()), eval.New(new(eval.Weights))
	evaluator.LoadHope(&model.Points, &model.Policy)
	partner := NewPartner(hope.NewPredictor(&model.Playouts), playout.NewRunner(must(prng.Lookup(prng.Default)).New(1)))
	player := NewPlayer(evaluator, nil, 400)
	var expected, won, lost float32
	for seed := range uint64(games) {
		if game, weak := player.PlayBaseline(seed, partner); len(game.Plies) > 0 {
			expected += game.Plies[0].Value[weak.Opponent()].Win / games
			won, lost = won+game.Result[weak.Opponent()].Win/games, lost+game.Result[weak].Win/games
		}
	}
	if won < 0.7 || lost > 0.1 || math.Abs(float64(won-expected)) > 0.12 {
		t.Errorf("it expected to win %.2f, won %.2f and lost %.2f", expected, won, lost)
	}
}
