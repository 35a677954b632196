package stats

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
)

func TestHolmScalesEachPByItsRankAndKeepsTheirOrder(t *testing.T) {
	got := map[Contrast]float64{{0, 1}: 0.01, {0, 2}: 0.04, {0, 3}: 0.03, {0, 4}: 0.005}
	holm(got)
	want := map[Contrast]float64{{0, 1}: 0.03, {0, 2}: 0.06, {0, 3}: 0.06, {0, 4}: 0.02}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
		t.Error(diff)
	}
}

// Four settings share lopsided deals, and the first is better by lead.
func simulate(random *rand.Rand, lead float64) Comparison {
	scores := make([][]float64, 4)
	for range 50 {
		deal := 3 * random.NormFloat64()
		for i := range scores {
			score := 13 + deal + 2*random.NormFloat64()
			if i == 0 {
				score += lead
			}
			scores[i] = append(scores[i], score)
		}
	}
	return Compare(EveryTwo(len(scores)), func(a, b int) Difference { return Subtract(scores[a], scores[b]) })
}

func TestFalseClaimsAreRareAndTheDetectableIsDetected(t *testing.T) {
	const runs = 600
	random := rand.New(rand.NewPCG(1, 2))
	var falseClaims, found float64
	for range runs {
		null := simulate(random, 0)
		if null.SmallestP() < Significance {
			falseClaims++
		}
		if simulate(random, null.Detectable).P(0, 1) < Significance {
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
