package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// luckyGame is won if luck and play together pass an even chance. The luck that it returns is
// the chance of a win after the luck, less the chance before.
func luckyGame(random *rand.Rand, share float64) (points, luck float64) {
	const luckPart = 0.9
	edge, flips := math.Sqrt2*math.Erfinv(2*share-1), math.Sqrt(luckPart)*random.NormFloat64()
	chance := (1 + math.Erf((edge+flips)/math.Sqrt(2*(1-luckPart)))) / 2
	if random.Float64() < chance {
		points = 1
	}
	return points, chance - share
}

func addLuckyPair(random *rand.Rand, share float64, adjusted *AdjustedPairs, plain *Pairs) {
	a, aLuck := luckyGame(random, share)
	b, bLuck := luckyGame(random, share)
	adjusted.Add(len(adjusted.shares.sums), a+b, aLuck+bLuck)
	plain[int(2*(a+b))]++
}

func TestAdjustedIntervalsCoverAndAreNarrower(t *testing.T) {
	const runs, elo = 2000, 40
	random, covered := rand.New(rand.NewPCG(1, 2)), 0.0
	for range runs {
		var adjusted AdjustedPairs
		var plain Pairs
		for range 100 {
			addLuckyPair(random, shareAt(elo), &adjusted, &plain)
		}
		got, wide := adjusted.Elo(), plain.Elo()
		if !adjusted.VariesLess(plain) || got.High-got.Low > 0.8*(wide.High-wide.Low) {
			t.Fatalf("%+v adjusted, and %+v plain", got, wide)
		}
		if got.Low <= elo && elo <= got.High {
			covered++
		}
	}
	t.Logf("covered %.1f%%", 100*covered/runs)
	near(t, "coverage", covered/runs, 0.95, 0.015)
}

func TestAnAdjustedSPRTKeepsItsErrorRates(t *testing.T) {
	const runs, elo = 1000, 30
	random := rand.New(rand.NewPCG(3, 4))
	var many AdjustedPairs
	for range 100_000 {
		addLuckyPair(random, shareAt(elo), &many, new(Pairs))
	}
	for _, test := range []SPRT{
		{Elo1: elo, Alpha: 0.05, Beta: 0.05, Logistic: true},
		{Elo1: scores{many.shares.pooled, 2}.normalisedElo().Mean, Alpha: 0.05, Beta: 0.05},
	} {
		lo, hi := test.Bounds()
		for _, truth := range []float64{0, elo} {
			wrong := 0.0
			for range runs {
				var pairs AdjustedPairs
				llr := 0.0
				for ; lo < llr && llr < hi; llr = test.AdjustedLLR(pairs) {
					addLuckyPair(random, shareAt(truth), &pairs, new(Pairs))
				}
				if (llr >= hi) == (truth == 0) {
					wrong++
				}
			}
			t.Logf("%+v: wrong %.1f%% at %v Elo", test, 100*wrong/runs, truth)
			near(t, "errors", wrong/runs, 0.05, 0.025)
		}
	}
}

func TestWinsAgainstBadLuckStayOnTheScale(t *testing.T) {
	var pairs AdjustedPairs
	for i := range 10 {
		pairs.Add(i, 2, -float64(i)/10)
	}
	llr := SPRT{Elo1: 20, Logistic: true}.AdjustedLLR(pairs)
	if got := pairs.Elo(); got.Mean != EloLimit || !(got.Low > 0) || !(llr > 0) || pairs.VariesLess(Pairs{4: 10}) {
		t.Errorf("%+v, with a ratio of %v", got, llr)
	}
}
