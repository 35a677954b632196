package vector

import "math"

// Adam holds the constants of one step of the optimiser of Kingma and Ba (2015).
type Adam struct {
	// The memories are the shares that the averages of the slopes, and of their squares, keep.
	MeanMemory, SquareMemory float32
	// A weight keeps the share Kept, and moves by Stride * mean / (sqrt(square) + Damping).
	Kept, Stride, Damping float32
	// Limit is a magnitude that no weight moves to.
	Limit float32
}

// Step moves any number of weights against a gradient, and clears the gradient. A weight whose
// slope is zero keeps its value and its averages, which would otherwise decay into slow denormals.
func (a *Adam) Step(weights, means, squares, gradient []float32) {
	weights, means, squares = weights[:len(gradient)], means[:len(gradient)], squares[:len(gradient)]
	meanShare, squareShare, limitSquared, done := 1-a.MeanMemory, 1-a.SquareMemory, a.Limit*a.Limit, 0
	if hasAVX2 && len(gradient) >= Block {
		done = len(gradient) / Block * Block
		adamAVX2(gradient[:done], &weights[0], &means[0], &squares[0], a, meanShare, squareShare, limitSquared)
	}
	for i := done; i < len(gradient); i++ {
		slope := gradient[i]
		if slope == 0 {
			continue
		}
		means[i] = float32(a.MeanMemory*means[i]) + float32(meanShare*slope)
		squares[i] = float32(a.SquareMemory*squares[i]) + float32(squareShare*slope*slope)
		moved := float32(a.Kept*weights[i]) - a.Stride*means[i]/(float32(math.Sqrt(float64(squares[i])))+a.Damping)
		if moved*moved < limitSquared {
			weights[i] = moved
		}
	}
	clear(gradient[done:])
}
