package hopefit

import (
	"math"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/deal"
)

func TestRegressionFindsPlantedCoefficients(t *testing.T) {
	planted, random := hope.Model{{0.5, -2, 1}}, prng.Seeded(1)
	examples := make([]example, 20_000)
	for i := range examples {
		e := &examples[i]
		e.features = hope.Features{1, float32(2*random.Float64() - 1), float32(random.Float64())}
		e.target = oneIf(random.Float64() < float64(planted.Predict(0, &e.features)))
	}
	found, err := regress(examples)
	for i := range found {
		if err != nil || math.Abs(float64(found[i]-planted[0][i])) > 0.12 {
			t.Fatal(found, err)
		}
	}
}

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
	weights, err := eval.Load("")
	if err != nil {
		t.Fatal(err)
	}
	winners, losers := New(weights), New(weights)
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
	start, _ := winners.describe(cdc.NewGame(deal.Random(0), cdc.HW2), cdc.Red)
	for games, want := range map[*Games]float32{winners: 1, losers: 0} {
		model, err := games.Fit()
		if err != nil {
			t.Fatal(err)
		}
		if got := model.Predict(hope.Win, &start); math.Abs(float64(got-want)) > 0.05 {
			t.Errorf("the chance of a win is %v, not %v", got, want)
		}
	}
}
