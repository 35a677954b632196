package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// grain is the error that rounding may leave in one figure reached by two sums.
const grain = 1e-9

// Clusters holds observations that come in groups, such as the pairs of games from one
// start. Those of one cluster may be alike, or even identical. The zero value is empty.
type Clusters struct {
	pooled      Sample
	sums, sizes []float64
}

// Add adds an observation to a cluster. Clusters are numbered from 0, in the order that they first come.
func (c *Clusters) Add(cluster int, x float64) {
	if cluster == len(c.sums) {
		c.sums, c.sizes = append(c.sums, 0), append(c.sizes, 0)
	}
	c.sums[cluster] += x
	c.sizes[cluster]++
	c.pooled.Add(x)
}

// Across returns a sample with one observation for each cluster. It speaks for other clusters like these.
func (c Clusters) Across() Sample { return across(c.sums, c.sizes) }

// Pooled returns a sample of all the observations. It speaks for these clusters alone.
func (c Clusters) Pooled() Sample { return c.pooled }

// across returns the sample whose mean is that of all the observations, and whose standard
// error is the cluster-robust one.
func across(sums, sizes []float64) Sample {
	total := floats.Sum(sizes)
	if total == 0 {
		return Sample{}
	}
	s := Sample{n: effectiveCount(sizes), mean: floats.Sum(sums) / total}
	for i, sum := range sums {
		if deviation := (sum - sizes[i]*s.mean) * s.n / total; math.Abs(deviation) > grain {
			s.squares += deviation * deviation
			s.cubes += deviation * deviation * deviation
		}
	}
	return s
}

// effectiveCount is Satterthwaite's: unequal clusters count as fewer, since the largest bring most of the variance.
func effectiveCount(sizes []float64) float64 {
	squares := floats.MulTo(make([]float64, len(sizes)), sizes, sizes)
	total := floats.Sum(squares)
	n := total * total / floats.Dot(squares, squares)
	if whole := math.Round(n); math.Abs(n-whole) < grain {
		return whole
	}
	return n
}
