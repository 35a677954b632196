// Package stats turns game results into estimates with 95% intervals, Elo
// figures and sequential tests. Nothing in it returns NaN or an infinity.
// docs/statistics.md explains the methods.
package stats

import (
	"math"
	"sync"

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
	// Unbounded says that the interval is the whole scale, and so tells nothing.
	Unbounded bool `json:"unbounded,omitempty"`
}

// within returns the estimate with these margins, cut to a scale.
func within(mean, below, above, low, high float64) Estimate {
	e := Estimate{Mean: mean, Low: max(low, mean-below), High: min(high, mean+above)}
	e.Unbounded = e.Low == low && e.High == high
	return e
}

// through returns the estimate of f(value), for an increasing f.
func (e Estimate) through(f func(float64) float64) Estimate {
	return Estimate{f(e.Mean), f(e.Low), f(e.High), e.Unbounded}
}

// Sample holds the moments of independent observations in constant memory.
// The zero value is an empty sample.
type Sample struct {
	n              float64 // an effective size need not be whole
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
	old, added := s.n, float64(count)
	total, deviation := old+added, x-s.mean
	shift := deviation * (added / total)
	between := deviation * shift * old
	s.cubes += between*deviation*(old-added)/total - 3*shift*s.squares
	s.squares += between
	s.mean += shift
	s.n = total
}

// Discounted returns a sample of the same shape and a part of the size. It suits
// observations of which only that part were distinct.
func (s Sample) Discounted(part float64) Sample {
	return Sample{s.n * part, s.mean, s.squares * part, s.cubes * part}
}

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
	switch {
	case s.n == 0:
		return Estimate{(low + high) / 2, low, high, true}
	case s.n < 2:
		return Estimate{s.mean, low, high, true}
	}
	below, above := s.margins()
	unseen := unseenChance(Significance, s.n)
	below = max(below, unseen*(s.mean-low))
	above = max(above, unseen*(high-s.mean))
	return within(s.mean, below, above, low, high)
}

// p returns the two-sided p-value of a true mean. It is under [Significance]
// exactly when [Sample.Estimate] misses that mean.
func (s Sample) p(null, low, high float64) float64 {
	distance, end := null-s.mean, high
	if s.n == 0 || distance == 0 {
		return 1
	}
	if distance < 0 {
		end = low
	}
	unseen := math.Pow(1-distance/(end-s.mean), s.n)
	if s.squares == 0 {
		return unseen
	}
	variance := s.squares/(s.n-1) + s.cubes/s.squares*distance
	return max(unseen, 2*studentTail(math.Abs(distance), math.Sqrt(max(0, variance)/s.n), s.n))
}

// Rate is Student's plain interval, for two or more rates, which have no known upper bound.
func (s Sample) Rate() Estimate {
	margin := criticalT(s.n) * s.standardError()
	return within(s.mean, margin, margin, 0, math.Inf(1))
}

// margins solves d² = t²·(variance + slope·d)/n for the distance d from the
// mean to each end. The slope, the third moment over the second, is how fast
// the variance grows as the true mean moves up.
func (s Sample) margins() (below, above float64) {
	if s.squares == 0 {
		return 0, 0
	}
	t := criticalT(s.n)
	lean := t * t * (s.cubes / s.squares) / (2 * s.n)
	radius := math.Hypot(lean, t*s.standardError())
	return radius - lean, radius + lean
}

func (s Sample) standardError() float64 {
	return math.Sqrt(s.squares / max(1, (s.n-1)*s.n))
}

// student returns the distribution of the t statistic of n observations.
func student(n float64) distuv.StudentsT { return distuv.StudentsT{Sigma: 1, Nu: max(1, n-1)} }

// criticalValues remembers the results of [criticalT], each of which takes a search.
var criticalValues sync.Map

// criticalT returns how many standard errors an interval of n observations reaches to each side.
func criticalT(n float64) float64 {
	t, known := criticalValues.Load(n)
	if !known {
		t = student(n).Quantile(1 - Significance/2)
		criticalValues.Store(n, t)
	}
	return t.(float64)
}

// studentTail returns the chance that a mean of n observations errs by distance or more in one direction.
func studentTail(distance, standardError, n float64) float64 {
	if standardError == 0 {
		return 0
	}
	return student(n).CDF(-distance / standardError)
}

// unseenChance returns how likely a result can be and still, with probability risk, be missing from n observations.
func unseenChance(risk, n float64) float64 { return 1 - math.Pow(risk, 1/n) }
