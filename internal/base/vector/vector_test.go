package vector

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestBothKernelsGiveTheSameBits(t *testing.T) {
	if !hasAVX2 {
		t.Skip("this processor has only the portable code")
	}
	defer func() { hasAVX2 = true }()
	starts := func(row, list []float32) []int32 {
		return []int32{int32(len(row)), 0, int32(2*len(row)) + 3, 0}[:len(list)]
	}
	for name, loop := range map[string]func(row, matrix, list []float32){
		"Gather":   func(row, matrix, list []float32) { Gather(row, matrix, starts(row, list)) },
		"Scatter":  func(row, matrix, list []float32) { Scatter(row, matrix, starts(row, list)) },
		"Combine":  Combine,
		"Spread":   Spread,
		"Dots":     Dots,
		"Mask":     func(row, matrix, _ []float32) { Mask(row, matrix) },
		"Multiply": func(row, matrix, _ []float32) { Multiply(row, matrix, matrix[5:]) },
	} {
		for size := range 3 * 5 {
			width, rows, random := Block*(1+size%3), size/3, rand.New(rand.NewPCG(1, uint64(size)))
			start := make([]float32, 6*width)
			for i := range start {
				start[i] = float32(random.NormFloat64())
			}
			run := func(vector bool) []float32 {
				data := slices.Clone(start)
				hasAVX2 = vector
				loop(data[:width], data[width:5*width], data[5*width:][:rows])
				return data
			}
			if got := run(true); !slices.Equal(got, run(false)) || rows > 0 && slices.Equal(got, start) {
				t.Errorf("%s differs, or does nothing, for %d rows of %d", name, rows, width)
			}
		}
	}
}

func TestBackwardIsSpreadAndDotsOfTheUnitsThatAreOn(t *testing.T) {
	checkBothKernels(t, "Backward", func(rows []Row, random *rand.Rand) {
		before, units, slopes := flat(rows[:2]), flat(rows[2:4]), flat(rows[4:][:1+random.IntN(2)])
		matrix, gradient := flat(rows[8:136]), flat(rows[136:264])
		Mask(units, units)
		clear(units[:Block*random.IntN(2)])
		wantBefore, wantGradient := slices.Clone(before), slices.Clone(gradient)
		Spread(slopes, wantGradient, units)
		Dots(slopes, matrix, wantBefore)
		Mask(wantBefore, units)
		if Backward(before, units, slopes, matrix, gradient); !slices.Equal(before, wantBefore) || !slices.Equal(gradient, wantGradient) {
			t.Errorf("it differs from them, with AVX2 %v", hasAVX2)
		}
	})
}
