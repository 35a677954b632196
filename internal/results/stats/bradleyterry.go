package stats

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// A crosstable holds the points that each player took from each other one. Its methods
// fit the Bradley-Terry model, in which a lead in strength is the log-odds of a point.
type crosstable [][]float64

func newCrosstable(players int) crosstable {
	c := make(crosstable, players)
	for i := range c {
		c[i] = make([]float64, players)
	}
	return c
}

func (c crosstable) add(e Encounter, weight float64) {
	a, b := e.Players[0], e.Players[1]
	c[a][b] += weight * e.Points
	c[b][a] += weight * (e.Games - e.Points)
}

// reachable marks the players that a chain of links leads to from one, itself included.
func (c crosstable) reachable(from int, linked func(a, b int) bool) []bool {
	reached := make([]bool, len(c))
	reached[from] = true
	for queue := []int{from}; len(queue) > 0; queue = queue[1:] {
		for next := range c {
			if !reached[next] && linked(queue[0], next) {
				reached[next], queue = true, append(queue, next)
			}
		}
	}
	return reached
}

func (c crosstable) met(a, b int) bool        { return c[a][b]+c[b][a] > 0 }
func (c crosstable) tookFrom(a, b int) bool   { return c[a][b] > 0 }
func (c crosstable) concededTo(a, b int) bool { return c[b][a] > 0 }

func expectedShare(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

// ridge pulls every strength towards zero, far too weakly to show in a rating.
// It keeps the fit finite for a player who never lost a point.
const ridge = 1e-8

func (c crosstable) logLikelihood(strengths []float64) float64 {
	sum := -ridge / 2 * floats.Dot(strengths, strengths)
	for a, row := range c {
		for b, points := range row {
			if points > 0 {
				sum -= points * math.Log1p(math.Exp(strengths[b]-strengths[a]))
			}
		}
	}
	return sum
}

// derivatives returns the likelihood's gradient and the factored Fisher information, with some players held fixed.
func (c crosstable) derivatives(strengths []float64, fixed ...int) (*mat.VecDense, *mat.Cholesky) {
	gradient, information := mat.NewVecDense(len(c), nil), mat.NewSymDense(len(c), nil)
	for a := range c {
		if slices.Contains(fixed, a) {
			information.SetSym(a, a, 1)
			continue
		}
		slope, curvature := -ridge*strengths[a], ridge
		for b := range c {
			if !c.met(a, b) {
				continue
			}
			games, share := c[a][b]+c[b][a], expectedShare(strengths[a]-strengths[b])
			slope += c[a][b] - games*share
			curvature += games * share * (1 - share)
			if !slices.Contains(fixed, b) {
				information.SetSym(a, b, -games*share*(1-share))
			}
		}
		gradient.SetVec(a, slope)
		information.SetSym(a, a, curvature)
	}
	var factored mat.Cholesky
	factored.Factorize(information) // the ridge makes it positive definite
	return gradient, &factored
}

// fit moves all but the fixed strengths to the most likely ones, by Newton's
// method, and returns the log-likelihood there.
func (c crosstable) fit(strengths []float64, fixed ...int) float64 {
	const (
		longestStep = 4
		leastGain   = 1e-7
	)
	best, trial := c.logLikelihood(strengths), make([]float64, len(c))
	for {
		var step mat.VecDense
		gradient, information := c.derivatives(strengths, fixed...)
		_ = information.SolveVecTo(&step, gradient) // an ill-conditioned step is still tried below
		gain := mat.Dot(gradient, &step)
		size := min(1, longestStep/mat.Norm(&step, math.Inf(1)))
		for ; size*gain > leastGain; size /= 2 {
			if found := c.logLikelihood(floats.AddScaledTo(trial, strengths, size, step.RawVector().Data)); found > best {
				best = found
				break
			}
		}
		if !(size*gain > leastGain) {
			return best
		}
		copy(strengths, trial)
	}
}
