package stats

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

func TestLLRAndBoundsMatchReferenceValues(t *testing.T) {
	for _, c := range []struct {
		pairs          Pairs
		test           SPRT
		want, rounding float64
	}{
		{Pairs{365, 16618, 36229, 16974, 390}, SPRT{Elo1: 2}, 2.25, 0.005},
		{Pairs{127, 4883, 10712, 5150, 104}, SPRT{Elo0: -1.75, Elo1: 0.25}, 3.01, 0.005},
		{Pairs{0, 0, 0, 0, 5550}, SPRT{Elo1: 5}, 111.8, 0.05},
		{Pairs{223, 9863, 21279, 10037, 246}, SPRT{Elo0: 0.5, Elo1: 2.5, Logistic: true}, -3.07, 0.005},
		{Pairs{}, SPRT{Elo1: 5}, 0, 0},
	} {
		near(t, "LLR", c.test.LLR(c.pairs), c.want, c.rounding)
	}
	lo, hi := SPRT{Alpha: 0.05, Beta: 0.05}.Bounds()
	near(t, "lower bound", lo, -2.944, 0.0005)
	near(t, "upper bound", hi, 2.944, 0.0005)
	lo, hi = SPRT{Alpha: 0.01, Beta: 0.2}.Bounds()
	near(t, "lower bound", lo, math.Log(20.0/99), 1e-12)
	near(t, "upper bound", hi, math.Log(80), 1e-12)
}

func TestLLRIsFiniteForExtremeBoundsAndCounts(t *testing.T) {
	for _, elo := range []float64{0.01, 5, 100, 300, EloLimit} {
		for _, logistic := range []bool{false, true} {
			test := SPRT{Elo0: -elo, Elo1: elo, Logistic: logistic}
			for _, pairs := range []Pairs{{4: 1}, {3: 1}, {2: 50, 3: 1}, {3: 1e6}, {4: 1e6}, {1, 0, 0, 0, 9}} {
				if llr := test.LLR(pairs); !(llr > 0) || math.IsInf(llr, 0) {
					t.Errorf("%+v of %v = %v, want a positive number", test, pairs, llr)
				}
			}
		}
	}
}

func TestSettingsThatMakeNoTestAreRefused(t *testing.T) {
	if err := (SPRT{Elo1: 5, Alpha: 0.05, Beta: 0.05}).Validate(); err != nil {
		t.Error(err)
	}
	for _, test := range []SPRT{
		{Elo0: 5, Elo1: 5, Alpha: 0.05, Beta: 0.05},
		{Elo1: math.NaN(), Alpha: 0.05, Beta: 0.05},
		{Elo1: 5000, Alpha: 0.05, Beta: 0.05},
		{Elo1: 5, Beta: 0.05},
		{Elo1: 5, Alpha: 0.5, Beta: 0.5},
	} {
		if test.Validate() == nil {
			t.Errorf("%+v is accepted", test)
		}
	}
}

func TestSPRTKeepsItsErrorRates(t *testing.T) {
	const runs = 300
	even, ahead := outcomes{0.1, 0.2, 0.4, 0.2, 0.1}, outcomes{0.05, 0.15, 0.35, 0.28, 0.17}
	mean, deviation := stat.PopMeanStdDev(pairScores[:], ahead[:])
	for _, test := range []SPRT{
		{Elo1: normalisedScale * (mean - 0.5) / deviation / math.Sqrt2, Alpha: 0.05, Beta: 0.05},
		{Elo1: trueElo(mean), Alpha: 0.05, Beta: 0.05, Logistic: true},
	} {
		alpha, beta := acceptance(test, even, runs), 1-acceptance(test, ahead, runs)
		t.Logf("%+v: wrong %.1f%% under elo0, %.1f%% under elo1", test, 100*alpha, 100*beta)
		near(t, "false acceptances", alpha, test.Alpha, 0.035)
		near(t, "false rejections", beta, test.Beta, 0.035)
	}
}

// acceptance returns the share of simulated tests that end by accepting Elo1.
func acceptance(test SPRT, truth outcomes, runs int) float64 {
	law := distuv.NewCategorical(truth[:], rand.NewPCG(1, 2))
	lo, hi := test.Bounds()
	accepted := 0
	for range runs {
		var pairs Pairs
		llr := 0.0
		for lo < llr && llr < hi {
			pairs[int(law.Rand())]++
			llr = test.LLR(pairs)
		}
		if llr >= hi {
			accepted++
		}
	}
	return float64(accepted) / float64(runs)
}
