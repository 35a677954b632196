package fit

import (
	"math"

	"darkchess/internal/ai/eval"
)

// adam is the optimiser of Kingma and Ba (2015), with decoupled weight decay.
// Gonum's optimisers all want the exact gradient, which minibatches do not give.
type adam struct {
	means, squares eval.Networks
	steps          int
}

const (
	meanMemory, squareMemory = 0.9, 0.995
	decay                    = 0.01
)

// step moves the weights against the sum of the gradients, and clears those.
func (a *adam) step(weights *eval.Networks, gradients []eval.Networks, rate float64) {
	a.steps++
	total := eval.Flat(&gradients[0])
	for i := 1; i < len(gradients); i++ {
		for j, slope := range eval.Flat(&gradients[i]) {
			total[j] += slope
		}
	}
	// Both averages start at zero, which this makes up for.
	stride := float32(rate * math.Sqrt(1-math.Pow(squareMemory, float64(a.steps))) / (1 - math.Pow(meanMemory, float64(a.steps))))
	kept := float32(1 - rate*decay)
	flat, means, squares := eval.Flat(weights), eval.Flat(&a.means), eval.Flat(&a.squares)
	for i, slope := range total {
		if slope == 0 {
			continue // unseen; and averages that only decay become slow denormals
		}
		means[i] = meanMemory*means[i] + (1-meanMemory)*slope
		squares[i] = squareMemory*squares[i] + (1-squareMemory)*slope*slope
		moved := kept*flat[i] - stride*means[i]/(float32(math.Sqrt(float64(squares[i])))+1e-3)
		flat[i] = max(-eval.MaxWeight, min(moved, eval.MaxWeight))
	}
	clear(gradients)
}
