package stats

import (
	"math/rand/v2"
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
	near(t, "n", float64(s.N()), 6, 0)
	near(t, "mean", s.Mean()-1e9, stat.Mean(values, nil), 1e-6)
	near(t, "second moment", s.squares/6, stat.Moment(2, values, nil), 1e-4)
	near(t, "third moment", s.cubes/6, stat.Moment(3, values, nil), 1e-4)
}

func TestAnIntervalIsStudentsUnlessTheSampleIsTooSmallOrTooEven(t *testing.T) {
	for name, c := range map[string]struct {
		sample Sample
		want   Estimate
	}{
		"empty":                  {sampleOf(), Estimate{5, 0, 10}},
		"one value":              {sampleOf(7), Estimate{7, 0, 10}},
		"two values":             {sampleOf(4, 6), Estimate{5, 0, 10}},
		"no variance":            {sampleOf(5, 5), Estimate{5, 1.118, 8.882}},
		"symmetric is Student's": {sampleOf(1, 3, 5, 7, 9), Estimate{5, 1.074, 8.926}},
	} {
		got := c.sample.Estimate(0, 10)
		near(t, name+": mean", got.Mean, c.want.Mean, 0.001)
		near(t, name+": low", got.Low, c.want.Low, 0.001)
		near(t, name+": high", got.High, c.want.High, 0.001)
	}
}

func TestDetectableMeanIsFoundFourTimesInFive(t *testing.T) {
	const runs, size = 2000, 100
	random := rand.New(rand.NewPCG(3, 4))
	draw := func(mean float64) (s Sample) {
		for range size {
			s.Add(mean + random.NormFloat64())
		}
		return s
	}
	found := 0.0
	for range runs {
		if draw(draw(0).Detectable(1)).Estimate(-5, 5).Low > 0 {
			found++
		}
	}
	near(t, "power", found/runs, 0.8, 0.03)
	for _, unknown := range []Sample{sampleOf(), sampleOf(1), sampleOf(0.1, 0.1, 0.1)} {
		near(t, "detectable without spread", unknown.Detectable(1), 0, 0)
	}
}
