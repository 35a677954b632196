package stats

import (
	"fmt"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
)

// emptyCell stands in for a count of zero, so that the fit can give an
// outcome that has not been seen some probability.
const emptyCell = 0.001

// SPRT is a sequential probability ratio test of "the advantage is Elo0"
// against "it is Elo1". Each hypothesis is represented by the distribution of
// pair outcomes that fits the counts best: Van den Bergh's generalised form.
type SPRT struct {
	Elo0 float64 `json:"elo0"`
	Elo1 float64 `json:"elo1"`
	// Alpha is the chance of accepting Elo1 when Elo0 is true; Beta the reverse.
	Alpha float64 `json:"alpha"`
	Beta  float64 `json:"beta"`
	// Logistic reads Elo0 and Elo1 as ordinary Elo instead of normalised Elo.
	Logistic bool `json:"logistic"`
	// LuckAdjusted says that the test goes by [SPRT.AdjustedLLR].
	LuckAdjusted bool `json:"luck_adjusted,omitempty"`
}

// Validate reports settings that make no test. The other methods assume none.
func (t SPRT) Validate() error {
	if !(-EloLimit <= t.Elo0 && t.Elo0 < t.Elo1 && t.Elo1 <= EloLimit) {
		return fmt.Errorf("elo0 is %g and elo1 is %g: want elo0 below elo1, both within ±%d", t.Elo0, t.Elo1, EloLimit)
	}
	if !(t.Alpha > 0 && t.Beta > 0 && t.Alpha+t.Beta < 1) {
		return fmt.Errorf("alpha is %g and beta is %g: want both above 0, and their sum below 1", t.Alpha, t.Beta)
	}
	return nil
}

// Unit names the scale of Elo0 and Elo1.
func (t SPRT) Unit() string {
	if t.Logistic {
		return "Elo"
	}
	return "normalised Elo"
}

// Bounds returns Wald's limits: the test accepts Elo0 once the ratio falls to
// lo, and Elo1 once it rises to hi.
func (t SPRT) Bounds() (lo, hi float64) {
	return math.Log(t.Beta / (1 - t.Alpha)), math.Log((1 - t.Beta) / t.Alpha)
}

// LLR returns the log-likelihood ratio of Elo1 to Elo0.
func (t SPRT) LLR(pairs Pairs) float64 {
	if pairs == (Pairs{}) {
		return 0
	}
	var seen outcomes
	for i, count := range pairs {
		seen[i] = max(float64(count), emptyCell)
	}
	total := floats.Sum(seen[:])
	floats.Scale(1/total, seen[:])
	fit := seen.withNormalisedElo
	if t.Logistic {
		fit = seen.withElo
	}
	null, alternative := fit(t.Elo0), fit(t.Elo1)
	return total * (stat.CrossEntropy(seen[:], null[:]) - stat.CrossEntropy(seen[:], alternative[:]))
}

// HoldsAcross reports whether a verdict on the starts that were played holds for others like them.
// With each start as one observation, the shares must rule out the hypothesis that was rejected.
// They do so at half the risk, since the test has spent some of it before any start came again.
func (t SPRT) HoldsAcross(shares Clusters, acceptsElo1 bool) bool {
	rejected, risk := t.Elo1, t.Beta
	if acceptsElo1 {
		rejected, risk = t.Elo0, t.Alpha
	}
	starts, null := shares.Across().onScale(), min(max(t.share(rejected, shares.pooled.onScale()), 0), 1)
	return (starts.mean > null) == acceptsElo1 && starts.p(null, 0, 1) < risk/2
}

// share returns the part of the points that an advantage brings, in pairs that vary as these do.
func (t SPRT) share(elo float64, pairs Sample) float64 {
	if t.Logistic {
		return shareAt(elo)
	}
	return 0.5 + elo/normalisedScale*math.Sqrt2*pairs.deviation()
}

// outcomes holds a number, usually a probability, for each cell of [Pairs].
type outcomes [len(Pairs{})]float64

var pairScores = outcomes{0, 0.25, 0.5, 0.75, 1}

// withElo returns the likeliest distribution with that Elo, given frequencies.
func (o outcomes) withElo(elo float64) outcomes {
	excess := pairScores
	floats.AddConst(-shareAt(elo), excess[:])
	return o.withZeroMean(excess)
}

// withNormalisedElo is withElo for normalised Elo. Its constraint, mean - 1/2
// = ratio·deviation, is not linear, so it is linearised about each fit in turn.
func (o outcomes) withNormalisedElo(elo float64) outcomes {
	const maxRounds, settled = 200, 1e-12
	ratio := elo / normalisedScale * math.Sqrt2
	// A start that meets the constraint keeps every round solvable.
	wins := (1 + ratio/math.Hypot(1, ratio)) / 2
	fit := outcomes{1 - wins, 0, 0, 0, wins}
	for range maxRounds {
		mean, deviation := stat.PopMeanStdDev(pairScores[:], fit[:])
		var excess outcomes
		for i, score := range pairScores {
			z := (score - mean) / deviation
			excess[i] = score - 0.5 - ratio*deviation*(1+z*z)/2
		}
		previous := fit
		if fit = o.withZeroMean(excess); floats.EqualApprox(fit[:], previous[:], settled) {
			break
		}
	}
	return fit
}

// withZeroMean returns the likeliest distribution under which excess, which
// must take both signs, averages zero. It is o[i]/(1 + x·excess[i]) for the
// Lagrange multiplier x, found here by bisection.
func (o outcomes) withZeroMean(excess outcomes) outcomes {
	const halvings = 64
	var fit outcomes
	low, high := -1/floats.Max(excess[:]), -1/floats.Min(excess[:])
	for range halvings {
		x, mean := (low+high)/2, 0.0
		for i := range fit {
			fit[i] = o[i] / (1 + x*excess[i])
			mean += fit[i] * excess[i]
		}
		if mean > 0 {
			low = x
		} else {
			high = x
		}
	}
	floats.Scale(1/floats.Sum(fit[:]), fit[:])
	return fit
}
