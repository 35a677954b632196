package learn

import (
	"math"
	"testing"

	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/prng"
)

func TestFittingHelpsOnUnseenGamesAndTheEvaluatorAgrees(t *testing.T) {
	random := prng.Seeded(1)
	games, l := Play(eval.Fitted(), 240, 100, random), New(random)
	before := l.Add(games[:200])
	l.Fit(100)
	if after := l.Add(games[200:]); after.Value > before.Value-0.03 || after.Policy > before.Policy-1 {
		t.Errorf("the losses went from %+v to %+v", before, after)
	}
	b := shape.NewBoard(rules.Size, false)
	for i, move := range games[0].Moves[:5] {
		b.Place(rules.Side(i%2), move)
	}
	// The loss of a sure win is minus the logarithm of the chance.
	won := position{[2][]count{countClasses(b, rules.White), countClasses(b, rules.Black)}, 1}
	want := -math.Log(math.Exp(l.judge(&won, false)) - 1)
	if got := float64(eval.New(l.Weights()).Value(b, rules.White)) / eval.Logit; math.Abs(got-want) > 0.05 {
		t.Errorf("the evaluator gives a logit of %v, and the learner %v", got, want)
	}
}
