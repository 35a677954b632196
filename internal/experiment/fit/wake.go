package fit

import (
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/prng"
)

// wake gives random inputs to every unit that has no outputs yet, since nothing
// could be learned for a unit of zeros. What the networks say stays the same. That
// serves a fit from nothing, and one from the narrower weights of format 1.
func wake(weights *eval.Weights, random *prng.Stream) {
	// scatter fills one column of a matrix.
	scatter := func(matrix []float32, columns, column int, reach float64) {
		for i := column; i < len(matrix); i += columns {
			matrix[i] = float32(reach * (float64(2*random.Float64()) - 1))
		}
	}
	for _, n := range [...]*eval.Networks{&weights.FaceUp, &weights.FaceDown} {
		for unit := range eval.Width {
			if isZero(eval.Flat(&n.Out), eval.Width, unit) {
				for kind := range cdc.NumKinds {
					scatter(eval.Flat(&n.Pairs[kind]), eval.Width, unit, 0.05)
				}
			}
		}
		for unit := range eval.Hidden {
			if n.Heads[unit] == [eval.NumHeads]float32{} {
				scatter(eval.Flat(&n.Inputs), eval.Hidden, unit, 0.2)
			}
		}
		for unit := range eval.Mixed {
			if isZero(eval.Flat(&n.Final), eval.Mixed, unit) {
				scatter(eval.Flat(&n.Mix), eval.Mixed, unit, 0.5)
				scatter(eval.Flat(&n.Heads), eval.NumHeads, eval.HeadMixed+unit, 0.1)
			}
		}
	}
	if !slices.ContainsFunc(eval.Flat(&weights.Policy.Out), func(x float32) bool { return x != 0 }) {
		scatter(eval.Flat(&weights.Policy.Sight), 1, 0, 0.05)
	}
}

func isZero(matrix []float32, columns, column int) bool {
	for i := column; i < len(matrix); i += columns {
		if matrix[i] != 0 {
			return false
		}
	}
	return true
}
