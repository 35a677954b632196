// Package preprocess is all of the homework's pre-processing: it learns the agent's networks from nothing.
// Its budgets count positions, and not time, so it gives the same weights on any machine.
//
//	good.go      step 1: good play, by self-play
//	playouts.go  step 2: the baseline's choice, from its playouts
//	points.go    step 3: how to beat it, from games against step 2's network
//	turns.go     the loop of each step
package preprocess

import (
	"context"

	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/hope"
)

// Minutes is about how long the three steps take on one AMD EPYC core. The course allows 30.
const Minutes = 23

// The positions that each step learns from. They are its budget.
const (
	goodPlayPositions = 8_000_000
	playoutsPositions = 26_000_000
	pointsPositions   = 8_800_000
)

// All does a share of the work of each step. It tells progress of the step in hand, and of the share of it that is done.
func All(ctx context.Context, share float64, progress func(step string, done float64)) (*eval.Weights, *hope.Model, error) {
	step := func(name string) func(float64) { return func(done float64) { progress(name, done) } }
	good, err := GoodPlay{Positions: int(share * goodPlayPositions), Seed: 1}.Learn(ctx, step("1 of 3: good play"))
	if err != nil {
		return nil, nil, err
	}
	playouts, err := LearnPlayouts(ctx, good, int(share*playoutsPositions), step("2 of 3: the baseline's choice"))
	if err != nil {
		return nil, nil, err
	}
	model, err := LearnPoints(ctx, good, playouts, int(share*pointsPositions), step("3 of 3: how to beat it"))
	for _, sight := range []*eval.Sight{&good.FaceUp.Sight, &good.Policy.Sight, &model.Playouts.Sight, &model.Points.Sight, &model.Policy.Sight} {
		clearFaceDown(sight)
	}
	return good, model, err
}

// clearFaceDown zeroes the weights for face-down pieces. They are still as random as they began, and would take room in the zip.
func clearFaceDown(sight *eval.Sight) {
	clear(sight.Pairs[eval.CoveredKind][:])
	for kind := range sight.Pairs {
		clear(sight.Pairs[kind][eval.CoveredPiece][:])
	}
}
