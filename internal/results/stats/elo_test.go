package stats

import (
	"math"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s = %.6g, want %.6g ± %.2g", what, got, want, tolerance)
	}
}

func margin(e Estimate) float64 { return (e.High - e.Low) / 2 }

// The reference margins come from the normal distribution. Student's is a
// little wider, and the lean towards the long tail moves the superiority.
func TestEloFiguresMatchReferenceValues(t *testing.T) {
	for _, c := range []struct {
		results                            scores
		elo, eloMargin                     float64
		normalised, normalisedMargin, lead float64
	}{
		{newScores(96, 111, 136), 40.70, 30.43, 49.77, 36.77, 0.9960},
		{newScores(34, 54, 63, 64, 75), 55.58, 27.65, 57.94, 28.28, 1},
		{newScores(332, 433, 498, 333, 334), -8.64, 10.33, -9.17, 10.96, 0.0505},
	} {
		elo, normalised := c.results.Elo(), c.results.normalisedElo()
		t.Logf("%v: Elo %.2f ± %.2f, normalised %.2f ± %.2f, superiority %.4f",
			c.results, elo.Mean, margin(elo), normalised.Mean, margin(normalised), c.results.Superiority())
		near(t, "Elo", elo.Mean, c.elo, 0.005)
		near(t, "Elo margin", margin(elo), c.eloMargin, c.eloMargin/100)
		near(t, "normalised Elo", normalised.Mean, c.normalised, 0.005)
		near(t, "normalised margin", margin(normalised), c.normalisedMargin, c.normalisedMargin/100)
		near(t, "superiority", c.results.Superiority(), c.lead, 0.001)
	}
}

func TestDegenerateResultsGiveFiniteFigures(t *testing.T) {
	var all []scores
	for _, n := range []int{0, 1, 2, 10, 1_000_000} {
		for cell := range len(Pairs{}) {
			var pairs Pairs
			pairs[cell] = n
			all = append(all, newScores(pairs[:]...))
		}
	}
	for _, results := range all {
		for _, e := range []Estimate{results.Elo(), results.normalisedElo()} {
			if !(-EloLimit <= e.Low && e.Low <= e.Mean && e.Mean <= e.High && e.High <= EloLimit) {
				t.Errorf("%v: estimate %v", results, e)
			}
		}
		if p := results.Superiority(); !(0 <= p && p <= 1) {
			t.Errorf("%v: superiority %v", results, p)
		}
	}
}

func TestPerfectScoreClaimsOnlyWhatItShows(t *testing.T) {
	if elo := (Pairs{4: 2}).Elo(); elo.Low >= 0 {
		t.Errorf("two won pairs exclude equality: %v", elo)
	}
	near(t, "superiority after one pair", newScores(0, 0, 0, 0, 1).Superiority(), 0.75, 1e-9)
	// Ten out of ten happens one time in twenty at a score of 74.1%.
	elo := Pairs{4: 10}.Elo()
	near(t, "lower end", elo.Low, 182.7, 0.1)
	near(t, "upper end", elo.High, EloLimit, 0)
}

func TestWhatIsOffTheScaleIsLeftOpen(t *testing.T) {
	for want, pairs := range map[string]Pairs{
		"+56 [+28, +83]":       {34, 54, 63, 64, 75},
		"+183 or more":         {4: 10},
		"-183 or less":         {0: 10},
		"too few deals":        {4: 1},
		"+191 [too few deals]": {3: 1},
		"+338 [-61 or more]":   {3: 2, 4: 2},
	} {
		if got := FormatElo(pairs.Elo()); got != want {
			t.Errorf("%v: got %q, want %q", pairs, got, want)
		}
	}
}
