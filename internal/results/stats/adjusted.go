package stats

import "math"

// AdjustedPairs holds one player's share of the points in each pair of games, less its luck:
// a control variate, whose mean is known to be zero. The zero value is empty.
type AdjustedPairs struct {
	shares  Clusters
	hasLuck bool
}

// Add takes the number of a pair's start, as [Clusters.Add] does, and the sums over its two
// games, with a draw as half a win.
func (a *AdjustedPairs) Add(start int, points, luck float64) {
	a.shares.Add(start, (points-luck)/2)
	a.hasLuck = a.hasLuck || luck != 0
}

// Shares returns the pairs' shares by start.
func (a AdjustedPairs) Shares() Clusters { return a.shares }

// Elo estimates the same advantage as [Sample.Elo]. These shares have two long tails, so an interval
// that leant towards the one that happened to show would cover too seldom.
func (a AdjustedPairs) Elo() Estimate {
	s := a.shares.Across().onScale()
	if s.n < 2 {
		return s.Elo()
	}
	margin := criticalT(s.n) * s.deviation() / math.Sqrt(s.n-1)
	return within(s.mean, margin, margin, 0, 1).through(eloAt)
}

// VariesLess reports whether taking the luck out of the pairs has narrowed their spread.
func (a AdjustedPairs) VariesLess(plain Pairs) bool {
	return a.hasLuck && a.shares.pooled.squares < newScores(plain[:]...).squares
}

// onScale keeps a mean share from 0 to 1. A win against bad luck counts for more than 1.
func (s Sample) onScale() Sample {
	s.mean = min(max(s.mean, 0), 1)
	return s
}

// AdjustedLLR is [SPRT.LLR] for pairs less their luck. Those take any value, so each
// hypothesis is represented by the normal distribution that fits them best.
func (t SPRT) AdjustedLLR(pairs AdjustedPairs) float64 {
	s := pairs.shares.pooled.onScale()
	if s.n == 0 {
		return 0
	}
	spreadAbout := func(elo float64) float64 { return math.Hypot(s.deviation(), s.mean-t.share(elo, s)) }
	return s.n * math.Log(spreadAbout(t.Elo0)/spreadAbout(t.Elo1))
}
