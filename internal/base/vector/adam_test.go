package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBothKernelsOfAdamGiveTheSameBits(t *testing.T) {
	adam := Adam{MeanMemory: 0.9, SquareMemory: 0.995, Kept: 0.99, Stride: 0.3, Damping: 1e-3, Limit: 1.5}
	checkBothKernels(t, "Adam", func(rows []Row, random *rand.Rand) {
		squares, gradient := flat(rows[32:48]), flat(rows[48:])[:random.IntN(16*Block)]
		Multiply(squares, squares, squares)
		Mask(flat(rows[48:52]), flat(rows))
		rows[49] = Row{}
		adam.Step(flat(rows), flat(rows[16:]), squares, gradient)
	})
}

func TestAdamMovesOnlyWeightsThatHaveASlopeAndStayWithinTheLimit(t *testing.T) {
	adam := Adam{MeanMemory: 0.5, SquareMemory: 0.75, Kept: 0.5, Stride: 4, Damping: 1, Limit: 4}
	weights, means, squares, gradient := Row{2, 2, -2}, Row{1, 1, 1}, Row{0, 1, 0}, Row{2, 0, 2}
	adam.Step(weights[:], means[:], squares[:], gradient[:])
	if got := []Row{weights, means, squares, gradient}; !slices.Equal(got, []Row{{-2, 2, -2}, {1.5, 1, 1.5}, {1, 1, 1}, {}}) {
		t.Errorf("the weights, means, squares and gradient are %v", got)
	}
}
