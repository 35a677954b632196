// Package stats turns game results into estimates with 95% intervals, Elo
// figures and sequential tests. Nothing in it returns NaN or an infinity.
// docs/statistics.md explains the methods.
package stats

import (
	"math"

	"gonum.org/v1/gonum/stat/distuv"
)

// Significance is the level of every interval and two-sided test.
const Significance = 0.05

const power = 0.8

// Estimate is a value with its 95% confidence interval.
type Estimate struct {
	Mean float64 `json:"mean"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
}

// through returns the estimate of f(value), for an increasing f.
func (e Estimate) through(f func(float64) float64) Estimate {
	return Estimate{f(e.Mean), f(e.Low), f(e.High)}
}

// Sample holds the moments of independent observations in constant memory.
// The zero value is an empty sample.
type Sample struct {
	n              int
	mean           float64
	squares, cubes float64 // sums of the deviations' powers
}

// Add adds one observation.
func (s *Sample) Add(x float64) { s.addRepeated(x, 1) }

// addRepeated merges in count copies of x by updating central moments, which
// unlike raw sums lose no precision when the variance is small.
func (s *Sample) addRepeated(x float64, count int) {
	if count == 0 {
		return
	}
	old, added := float64(s.n), float64(count)
	total, deviation := old+added, x-s.mean
	shift := deviation * (added / total)
	between := deviation * shift * old
	s.cubes += between*deviation*(old-added)/total - 3*shift*s.squares
	s.squares += between
	s.mean += shift
	s.n += count
}

// N returns the number of observations.
func (s Sample) N() int { return s.n }

// Mean returns the mean of the observations, or 0 if there are none.
func (s Sample) Mean() float64 { return s.mean }

// Estimate returns the mean with its interval, for observations that can lie
// anywhere in [low, high]. With fewer than two, the interval is that range.
//
// It is Student's interval with two repairs. It leans towards the sample's
// long tail, as Wilson's does for a proportion. And it always leaves room for
// an extreme result too rare to have turned up yet, so that ten wins out of
// ten do not claim certainty.
func (s Sample) Estimate(low, high float64) Estimate {
	switch s.n {
	case 0:
		return Estimate{(low + high) / 2, low, high}
	case 1:
		return Estimate{s.mean, low, high}
	}
	below, above := s.margins()
	unseen := 1 - math.Pow(Significance, 1/float64(s.n))
	below = max(below, unseen*(s.mean-low))
	above = max(above, unseen*(high-s.mean))
	return Estimate{s.mean, max(low, s.mean-below), min(high, s.mean+above)}
}

// Rate is Student's plain interval, for two or more rates, which have no known upper bound.
func (s Sample) Rate() Estimate {
	margin := s.student().Quantile(1-Significance/2) * s.standardError()
	return Estimate{s.mean, max(0, s.mean-margin), s.mean + margin}
}

// margins solves d² = t²·(variance + slope·d)/n for the distance d from the
// mean to each end. The slope, the third moment over the second, is how fast
// the variance grows as the true mean moves up.
func (s Sample) margins() (below, above float64) {
	if s.squares == 0 {
		return 0, 0
	}
	t := s.student().Quantile(1 - Significance/2)
	lean := t * t * (s.cubes / s.squares) / float64(2*s.n)
	radius := math.Hypot(lean, t*s.standardError())
	return radius - lean, radius + lean
}

// Detectable returns the true mean that a two-sided 5% test on a sample like
// this one, as one of some comparisons, tells from zero four times out of five.
// It returns 0, for unknown, until two observations differ.
func (s Sample) Detectable(comparisons int) float64 {
	if s.squares == 0 {
		return 0
	}
	t := s.student()
	return (t.Quantile(1-Significance/2/float64(comparisons)) + t.Quantile(power)) * s.standardError()
}

func (s Sample) standardError() float64 {
	return math.Sqrt(s.squares / float64(s.n-1) / float64(s.n))
}

func (s Sample) student() distuv.StudentsT {
	return distuv.StudentsT{Sigma: 1, Nu: float64(max(1, s.n-1))}
}
