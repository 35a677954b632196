package fit

import (
	"math"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
)

const (
	meanMemory, squareMemory = 0.9, 0.995
	// damping keeps a weight that is seldom seen from taking whole steps on next to no evidence.
	damping = 1e-3
)

// adamStep returns the constants of a step, counted from zero, of Adam with decoupled weight decay.
// Gonum's optimisers all want the exact gradient, which minibatches do not give.
func adamStep(step int, rate, decay float64) *vector.Adam {
	// Both averages start at zero, which this makes up for.
	stride := rate * math.Sqrt(1-math.Pow(squareMemory, float64(step+1))) / (1 - math.Pow(meanMemory, float64(step+1)))
	return &vector.Adam{
		MeanMemory: meanMemory, SquareMemory: squareMemory,
		Kept: float32(1 - float64(rate*decay)), Stride: float32(stride), Damping: damping, Limit: eval.MaxWeight,
	}
}
