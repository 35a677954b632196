package study

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"darkchess/internal/experiment/match"
)

func TestHolm(t *testing.T) {
	got := map[contrast]float64{{0, 1}: 0.01, {0, 2}: 0.04, {0, 3}: 0.03, {0, 4}: 0.005}
	holm(got)
	want := map[contrast]float64{{0, 1}: 0.03, {0, 2}: 0.06, {0, 3}: 0.06, {0, 4}: 0.02}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
		t.Error(diff)
	}
}

func TestPairedP(t *testing.T) {
	for _, test := range []struct {
		differences []float64
		want        float64
	}{
		{[]float64{5}, 1},
		{[]float64{0, 0, 0}, 1},
		{[]float64{2, 2, 2}, 0.25},
		// The mean is 1 and its standard error 1: t = 1 on two degrees of freedom.
		{[]float64{-1, 2, 2}, 1 - 1/math.Sqrt(3)},
	} {
		if got := pairedP(test.differences); math.Abs(got-test.want) > 1e-9 {
			t.Errorf("%v: got %v, want %v", test.differences, got, test.want)
		}
	}
}

// Four settings share lopsided deals, and the first is better by lead.
func simulate(random *rand.Rand, lead float64) comparison {
	tallies := make([]match.Tally, 4)
	for pair := range 50 {
		deal := 3 * random.NormFloat64()
		for i := range tallies {
			score := 13 + deal + 2*random.NormFloat64()
			if i == 0 {
				score += lead
			}
			tallies[i].PairScores = append(tallies[i].PairScores, match.PairScore{Pair: pair, Score: score})
		}
	}
	return compare(tallies, everyTwo(len(tallies)))
}

func TestFalseClaimsAreRareAndTheDetectableIsDetected(t *testing.T) {
	const runs = 600
	random := rand.New(rand.NewPCG(1, 2))
	var falseClaims, found float64
	for range runs {
		null := simulate(random, 0)
		if null.smallestP() < significance {
			falseClaims++
		}
		if simulate(random, null.detectable).difference(0, 1).Significant {
			found++
		}
	}
	if falseClaims /= runs; falseClaims < 0.02 || falseClaims > 0.07 {
		t.Errorf("equal settings were said to differ in %.3f of the runs", falseClaims)
	}
	if found /= runs; found < 0.78 || found > 0.95 {
		t.Errorf("the detectable difference was found in %.3f of the runs", found)
	}
}
