package stats

import (
	"testing"

	"gonum.org/v1/gonum/stat"
)

func sampleOf(values ...float64) (s Sample) {
	for _, x := range values {
		s.Add(x)
	}
	return s
}

func TestMomentsSurviveALargeOffset(t *testing.T) {
	values := []float64{1, 2, 2, 2, 3, 17}
	var s Sample
	s.Add(1e9 + 1)
	s.addRepeated(1e9+2, 3)
	s.Add(1e9 + 3)
	s.Add(1e9 + 17)
	near(t, "n", s.n, 6, 0)
	near(t, "mean", s.Mean()-1e9, stat.Mean(values, nil), 1e-6)
	near(t, "second moment", s.squares/6, stat.Moment(2, values, nil), 1e-4)
	near(t, "third moment", s.cubes/6, stat.Moment(3, values, nil), 1e-4)
}

func TestAnIntervalIsStudentsUnlessTheSampleIsTooSmallOrTooEven(t *testing.T) {
	for name, c := range map[string]struct {
		sample Sample
		want   Estimate
	}{
		"empty":                  {sampleOf(), Estimate{5, 0, 10, true}},
		"one value":              {sampleOf(7), Estimate{7, 0, 10, true}},
		"two values":             {sampleOf(4, 6), Estimate{5, 0, 10, true}},
		"no variance":            {sampleOf(5, 5), Estimate{5, 1.118, 8.882, false}},
		"symmetric is Student's": {sampleOf(1, 3, 5, 7, 9), Estimate{5, 1.074, 8.926, false}},
	} {
		got := c.sample.Estimate(0, 10)
		near(t, name+": mean", got.Mean, c.want.Mean, 0.001)
		near(t, name+": low", got.Low, c.want.Low, 0.001)
		near(t, name+": high", got.High, c.want.High, 0.001)
		if got.Unbounded != c.want.Unbounded {
			t.Errorf("%s: unbounded is %v", name, got.Unbounded)
		}
	}
}
