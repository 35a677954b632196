package stats

import "math"

// AdjustedPairs holds one player's share of the points in each pair of games, less its luck:
// a control variate, whose mean is known to be zero. The zero value is empty.
type AdjustedPairs struct {
	sample  Sample
	hasLuck bool
}

// Add takes the sums over a pair's two games, with a draw as half a win.
func (a *AdjustedPairs) Add(points, luck float64) {
	a.sample.Add((points - luck) / 2)
	a.hasLuck = a.hasLuck || luck != 0
}

// Elo estimates the same advantage as [Pairs.Elo]. These shares have two long tails, so an interval
// that leant towards the one that happened to show would cover too seldom.
func (a AdjustedPairs) Elo() Estimate {
	s := a.scores()
	if s.n < 2 {
		return s.Elo()
	}
	margin := student(s.n).Quantile(1-Significance/2) * s.deviation() / math.Sqrt(float64(s.n-1))
	return within(s.mean, margin, margin, 0, 1).through(eloAt)
}

// VariesLess reports whether taking the luck out of the pairs has narrowed their spread.
func (a AdjustedPairs) VariesLess(plain Pairs) bool {
	return a.hasLuck && a.sample.squares < newScores(plain[:]...).squares
}

func (a AdjustedPairs) scores() scores {
	a.sample.mean = min(max(a.sample.mean, 0), 1) // a win against bad luck counts for more than 1
	return scores{a.sample, 2}
}

// AdjustedLLR is [SPRT.LLR] for pairs less their luck. Those take any value, so each
// hypothesis is represented by the normal distribution that fits them best.
func (t SPRT) AdjustedLLR(pairs AdjustedPairs) float64 {
	s := pairs.scores()
	if s.n == 0 {
		return 0
	}
	spreadAbout := func(elo float64) float64 {
		mean := 0.5 + elo/normalisedScale*math.Sqrt2*s.deviation()
		if t.Logistic {
			mean = shareAt(elo)
		}
		return math.Hypot(s.deviation(), s.mean-mean)
	}
	return float64(s.n) * math.Log(spreadAbout(t.Elo0)/spreadAbout(t.Elo1))
}
