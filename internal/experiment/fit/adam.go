package fit

import (
	"math"

	"darkchess/internal/ai/eval"
)

// adam is the optimiser of Kingma and Ba (2015), with decoupled weight decay.
// Gonum's optimisers all want the exact gradient, which minibatches do not give.
type adam struct {
	means, squares []float32
	decay          float64
	steps          int
}

const (
	meanMemory, squareMemory = 0.9, 0.995
	// damping keeps a weight that is seldom seen from taking whole steps on next to no evidence.
	damping = 1e-3
)

func newAdam(weights int, decay float64) *adam {
	return &adam{means: make([]float32, weights), squares: make([]float32, weights), decay: decay}
}

// step moves the weights against a gradient.
func (a *adam) step(weights, gradient []float32, rate float64) {
	a.steps++
	// Both averages start at zero, which this makes up for.
	stride := float32(rate * math.Sqrt(1-math.Pow(squareMemory, float64(a.steps))) / (1 - math.Pow(meanMemory, float64(a.steps))))
	kept := float32(1 - rate*a.decay)
	means, squares, weights := a.means[:len(gradient)], a.squares[:len(gradient)], weights[:len(gradient)]
	for i, slope := range gradient {
		if slope == 0 {
			continue // unseen; and averages that only decay become slow denormals
		}
		means[i] = meanMemory*means[i] + (1-meanMemory)*slope
		squares[i] = squareMemory*squares[i] + (1-squareMemory)*slope*slope
		moved := kept*weights[i] - stride*means[i]/(float32(math.Sqrt(float64(squares[i])))+damping)
		if moved*moved < eval.MaxWeight*eval.MaxWeight {
			weights[i] = moved
		}
	}
}
