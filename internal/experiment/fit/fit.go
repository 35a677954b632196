// Package fit trains the evaluation and the policy on stored samples.
//
//	corpus.go   reading the files, holding games out, and shuffling
//	online.go   learning from games while they are played, with no files
//	example.go  the targets
//	value.go    the evaluation's loss and gradient
//	policy.go   the policy's
//	sight.go    the first layer, which both have
//	trainer.go  a step on every core
//	adam.go     the optimiser's settings
package fit

import (
	"context"
	"errors"
	"fmt"
	"math"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
)

// Plan says how long and how to learn.
type Plan struct {
	// Epochs is how often each position is trained on.
	Epochs float64 `json:"epochs"`
	// Lambda is that of TD(lambda): a target is the game's result, of which each
	// ply on the way back keeps this share and takes the rest from what the search
	// expected there. A low one gives less noise, but learns slowly what lies far ahead.
	Lambda float32 `json:"lambda"`
	// Rate is the optimiser's largest step size, and Decay the share of it by which the weights shrink.
	Rate  float64 `json:"rate"`
	Decay float64 `json:"decay"`
	// KeepFaceUp leaves the face-up evaluation as it is.
	KeepFaceUp bool   `json:"-"`
	Seed       uint64 `json:"-"`
	Workers    int    `json:"-"`
}

// Check returns an error that names the flag of a setting that is out of range.
func (p Plan) Check() error {
	isShare := func(x float64) bool { return x >= 0 && x <= 1 }
	switch {
	case !(p.Epochs > 0 && p.Epochs <= 1000):
		return errors.New("--epochs must be above 0, and at most 1000")
	case !isShare(p.Rate) || !isShare(p.Decay) || !isShare(float64(p.Lambda)):
		return errors.New("--rate, --decay and --lambda must be from 0 to 1")
	}
	return nil
}

// Point is one of the learning curve.
type Point struct {
	// Trained counts the positions so far, of a Total.
	Trained, Total int
	// HeldOut is the loss on games that are never trained on, and Training that on the first batch.
	HeldOut, Training Loss
}

// checkAgainst fails if the fit has diverged since its first point: a loss is no longer a number, or in the end
// the weights fit their own training positions clearly worse. A rise on the way is normal, while the steps are large.
func (p Point) checkAgainst(first Point) error {
	const mostRise = 1.1
	now, began := p.Training.total(), first.Training.total()
	if both := now + p.HeldOut.total(); math.IsNaN(both) || math.IsInf(both, 0) {
		return fmt.Errorf("%w: after %d positions its loss is not finite. Try a lower --rate", ErrDiverged, p.Trained)
	}
	if p.Trained == p.Total && now > mostRise*began {
		return fmt.Errorf("%w: its loss on the positions that it trained on rose from %.2f to %.2f. Try a lower --rate", ErrDiverged, began, now)
	}
	return nil
}

// ErrDiverged marks the failure of a fit whose steps were too large.
var ErrDiverged = errors.New("the fit diverged, so its weights are not kept")

// Watcher hears how a fit goes.
type Watcher struct {
	// Warn hears of each file that is skipped.
	Warn func(error)
	// Point hears of the start, the end, and some points between.
	Point func(Point)
}

const curvePoints = 10

// Run returns weights that have been trained on some sample files, from a start that may be all zeros.
func Run(ctx context.Context, start *eval.Weights, paths []string, plan Plan, watcher Watcher) (*eval.Weights, error) {
	corpus, err := openCorpus(ctx, paths, plan.Lambda, watcher.Warn)
	if err != nil {
		return nil, err
	}
	weights, random := &eval.Weights{FaceUp: start.FaceUp, FaceDown: *start.ForFaceDown(), Policy: start.Policy}, prng.Seeded(plan.Seed)
	if wake(weights, random); plan.KeepFaceUp {
		weights.FaceUp = start.FaceUp
	}
	var (
		networks = newNetworks(weights, Parts{FaceUp: !plan.KeepFaceUp, FaceDown: true, Policy: true}, plan.Workers)
		steps    = int(math.Ceil(plan.Epochs * float64(corpus.positions) / batchSize))
		probe    []example
		step     int
		first    Point
	)
	report := func() error {
		point := Point{step * batchSize, steps * batchSize, measure(weights, corpus.heldOut), measure(weights, probe)}
		if step == 0 {
			first = point
		}
		watcher.Point(point)
		return point.checkAgainst(first)
	}
	err = corpus.eachBatch(random, func(batch []example) (done bool, err error) {
		if step == 0 {
			probe = append(probe, batch...)
		}
		if step == 0 || step*curvePoints/steps != (step-1)*curvePoints/steps {
			if err := report(); err != nil {
				return false, err
			}
		}
		train(networks, batch, adamStep(step, plan.Rate*schedule(step, steps), plan.Decay), plan.Workers)
		step++
		return step == steps, ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	weights.Round()
	if err := report(); err != nil {
		return nil, err
	}
	return weights, nil
}

// schedule returns a step's share of the rate. It warms up while the optimiser's
// averages fill, and then falls to nothing, which averages the batches' noise out.
func schedule(step, steps int) float64 {
	warmUp := min(50, steps/10)
	return min(float64(step+1)/float64(warmUp+1), float64(steps-step)/float64(steps-warmUp))
}
