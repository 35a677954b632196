package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// Thompson is Thompson sampling: a child's urgency is a draw from what its value may be. After
// n visits that is a normal distribution around its mean, with a deviation of C / sqrt(1 + n) (Agrawal and Goyal, 2013).
type Thompson struct{}

// Urgency implements [Selection].
func (Thompson) Urgency(parent *Parent, child Child) float64 {
	for { // Marsaglia's polar method, which needs only a logarithm that every processor agrees on
		x, y := float64(2*parent.Random.Float64())-1, float64(2*parent.Random.Float64())-1
		if r := float64(x*x) + float64(y*y); 0 < r && r < 1 {
			return child.Mean + float64(parent.C*x*math.Sqrt(-2*repeatable.Log(r)/r/(1+child.Visits)))
		}
	}
}
