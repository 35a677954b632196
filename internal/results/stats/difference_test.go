package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func differenceOf(differences ...float64) Difference {
	return Subtract(differences, make([]float64, len(differences)))
}

func TestAPairedTestIsStudentsOrForEqualDifferencesTheSignTest(t *testing.T) {
	near(t, "one pair", differenceOf(5).P(), 1, 0)
	near(t, "no difference", differenceOf(0, 0, 0).P(), 1, 0)
	near(t, "three equal ones", differenceOf(2, 2, 2).P(), 0.25, 1e-12)
	// The mean is 1 and its standard error 1/3: t = 3 on nine degrees of freedom.
	near(t, "a spread", Difference{10, 10, 1, 1.0 / 3, 1}.P(), 0.014956, 1e-6)
}

// anyResults draws a sample of any size, sparseness, scale and skew.
func anyResults(random *rand.Rand, draw func(tilt float64) float64) []float64 {
	values := make([]float64, 1+random.IntN(1<<random.IntN(8)))
	tilt, density := random.NormFloat64(), min(1, 1.5*random.Float64())
	for i := range values {
		if random.Float64() < density {
			values[i] = draw(tilt)
		}
	}
	return values
}

func TestAnIntervalMissesZeroExactlyWhenItsPIsSignificant(t *testing.T) {
	const samples = 20_000
	random := rand.New(rand.NewPCG(5, 6))
	shapes := []func(tilt float64) float64{
		func(tilt float64) float64 { return tilt + random.NormFloat64() },
		func(tilt float64) float64 { return tilt / 100 },
		func(tilt float64) float64 { return 6.5 * math.Round(max(-4, min(4, tilt+random.NormFloat64()))) },
		func(tilt float64) float64 { return min(26, tilt/5+math.Pow(random.ExpFloat64(), 3)/10) },
	}
	missed := 0
	for i := range samples {
		differences := anyResults(random, shapes[i%len(shapes)])
		d := differenceOf(differences...)
		e, p := d.Estimate(26), d.P()
		if misses := e.Low > 0 || e.High < 0; misses != (p < Significance) || !(0 <= p && p <= 1) {
			t.Fatalf("%v: the interval is %+v and p is %v", differences, e, p)
		} else if misses {
			missed++
		}
	}
	if missed < samples/5 || missed > samples*4/5 {
		t.Errorf("%d of %d intervals missed zero, so one half of the claim is hardly tried", missed, samples)
	}
}

func TestAnEloMissesZeroExactlyWhenItsSuperiorityIsSignificant(t *testing.T) {
	random := rand.New(rand.NewPCG(7, 8))
	for range 10_000 {
		var pairs Pairs
		for _, lead := range anyResults(random, func(tilt float64) float64 { return tilt + random.NormFloat64() }) {
			pairs[2+int(math.Round(max(-2, min(2, lead))))]++
		}
		elo, superiority := pairs.Elo(), newScores(pairs[:]...).Superiority()
		if elo.Low > 0 != (superiority > 0.975) || elo.High < 0 != (superiority < 0.025) {
			t.Fatalf("%v: Elo %+v, superiority %v", pairs, elo, superiority)
		}
	}
}

func TestSettingsThatPlayNearlyAlikeGetANarrowInterval(t *testing.T) {
	d := differenceOf(append(make([]float64, 44), 0.4, -0.3, 0.1, 0.2, -0.1, -0.1)...)
	if got := FormatInterval(d.Estimate(26)); got != "[-0.019, 0.027]" || d.Detectable(1) > 0.04 {
		t.Errorf("the interval is %s, beside a detectable difference of %.3f", got, d.Detectable(1))
	}
	for _, unknown := range []Difference{differenceOf(), differenceOf(3), differenceOf(0, 0, 1, 2, 3, 4, 5), differenceOf(make([]float64, 50)...)} {
		if got := FormatInterval(unknown.Estimate(26)); got != "-" || unknown.Detectable(1) != 0 {
			t.Errorf("%+v has the interval %s and detects %v", unknown, got, unknown.Detectable(1))
		}
	}
}

func TestTheDetectableDifferenceIsFoundFourTimesInFive(t *testing.T) {
	const runs = 2000
	random := rand.New(rand.NewPCG(3, 4))
	for _, size := range []int{6, 20, 100} {
		// This is what a sample with the true deviation, 1, and a normal swing would say.
		detectable := Difference{float64(size), size, 0, 1 / math.Sqrt(float64(size)), 4 / math.Sqrt(2*math.Pi)}.Detectable(1)
		found, differences := 0.0, make([]float64, size)
		for range runs {
			for i := range differences {
				differences[i] = detectable + random.NormFloat64()
			}
			if differenceOf(differences...).P() < Significance {
				found++
			}
		}
		if power := found / runs; power < 0.77 || power > 0.84 && size > 6 { // the fewest pairs err on the safe side
			t.Errorf("%d pairs: the power is %v", size, power)
		}
	}
	near(t, "what five pairs detect", differenceOf(1, 2, 3, 4, 5).Detectable(1), 0, 0)
}

// twoSettings plays the same deals. Only in a share of the pairs do their games part ways.
func twoSettings(random *rand.Rand, skills [2]float64, parting float64, size int) Difference {
	var scores [2][]float64
	for range size {
		tilt, parts := 1.5*random.NormFloat64(), random.Float64() < parting
		for i, skill := range skills {
			games := model{skill: skill, swapped: true}.pairOn(random, tilt)
			scores[i] = append(scores[i], (games[0].score+games[1].score)/2)
		}
		if last := len(scores[0]) - 1; !parts {
			scores[1][last] = scores[0][last]
		}
	}
	return Subtract(scores[0], scores[1])
}

func TestIntervalsOfDifferencesCoverTheTruth(t *testing.T) {
	const runs, longRun = 2000, 100_000
	for _, c := range []struct {
		name    string
		skills  [2]float64
		parting float64
	}{
		{"equal settings", [2]float64{1, 1}, 1},
		{"unequal settings", [2]float64{1, 0}, 1},
		{"both win nearly always", [2]float64{4, 3.5}, 1},
		{"equal, 1 pair in 10 differs", [2]float64{1, 1}, 0.1},
		{"unequal, 1 pair in 10 differs", [2]float64{1, 0.5}, 0.1},
	} {
		random := rand.New(rand.NewPCG(1, 2))
		truth := 0.0
		if c.skills[0] != c.skills[1] {
			truth = twoSettings(random, c.skills, c.parting, longRun).mean
		}
		for _, size := range []int{10, 50, 200} {
			covered := 0.0
			for range runs {
				if e := twoSettings(random, c.skills, c.parting, size).Estimate(bestGameScore); e.Low <= truth && truth <= e.High {
					covered += 100.0 / runs
				}
			}
			t.Logf("%-30s %3d pairs: %.1f%%", c.name, size, covered)
			if size >= 50 && covered < 93.5 {
				t.Errorf("%s, %d pairs: coverage is under 93.5%%", c.name, size)
			}
		}
	}
}
