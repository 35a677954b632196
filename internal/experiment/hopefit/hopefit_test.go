package hopefit

import (
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/learned"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func randomGame(t *testing.T, seed uint64) *cdc.Game {
	game, random := cdc.NewGame(deal.Random(seed), cdc.HW2), prng.Seeded(seed)
	for game.Ending() == cdc.Unfinished {
		moves := game.Position().AppendMoves(nil)
		if err := game.Play(cdc.Ply{Move: moves[random.IntN(len(moves))]}); err != nil {
			t.Fatal(err)
		}
	}
	return game
}

func TestTheModelExpectsTheResultsOfTheSideThatItIsGiven(t *testing.T) {
	bundled, err := learned.Hope()
	if err != nil {
		t.Fatal(err)
	}
	winners, losers := New(bundled), New(bundled)
	winners.Add(cdc.NewGame(deal.Random(0), cdc.HW2), cdc.Red)
	if _, err := winners.Fit(); err == nil || !strings.Contains(err.Error(), "the runs have 0") {
		t.Errorf("an unfinished game gave %v", err)
	}
	for seed := uint64(0); winners.Used < LeastGames; seed++ {
		if game := randomGame(t, seed); game.Winner() != cdc.NoColor {
			winners.Add(game, game.Winner())
			losers.Add(game, game.Winner().Opponent())
		}
	}
	var chances []float32
	for _, games := range []*Games{winners, losers} {
		model, err := games.Fit()
		if err != nil || model.Playouts != bundled.Playouts {
			t.Fatal("the fit failed, or changed the prediction:", err)
		}
		judge, mean := New(model), float32(0)
		for seed := range uint64(20) {
			var forecast eval.Forecast
			judge.state.BeginAgainst(cdc.NewGame(deal.Random(1000+seed), cdc.HW2), cdc.Black)
			judge.state.Forecast(&forecast)
			mean += forecast[cdc.Red].Win / 20
		}
		chances = append(chances, mean)
	}
	if chances[0] < chances[1]+0.2 {
		t.Errorf("after wins and after losses, the chances of a win are %v", chances)
	}
}
