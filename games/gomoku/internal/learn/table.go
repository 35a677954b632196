package learn

import (
	"math"

	"darkchess/games/gomoku/internal/shape"
	"darkchess/internal/base/vector"
)

// parameters are trained by Adam (Kingma and Ba, 2015).
type parameters struct{ values, slopes, mean, square []float32 }

func newParameters(n int) parameters {
	return parameters{make([]float32, n), make([]float32, n), make([]float32, n), make([]float32, n)}
}

// step follows the slopes, which are sums over a batch, and clears them.
func (p *parameters) step(rate, decay float32) {
	// With a floor this high, a weight that is seldom seen moves slowly.
	const floor = 0.05
	for i, slope := range p.slopes {
		if slope == 0 {
			continue
		}
		p.mean[i] += 0.1 * (slope - p.mean[i])
		p.square[i] += 0.01 * (slope*slope - p.square[i])
		p.values[i] -= rate * (p.mean[i]/(float32(math.Sqrt(float64(p.square[i])))+floor) + decay*p.values[i])
	}
	clear(p.slopes)
}

// width is that of a table's rows.
const width = vector.Block

// table has a row for each class. Most classes are rare, so a row is a sum of
// parts that it shares with others: one for each shape, each pair and each triple.
type table struct {
	parts        parameters
	rows, slopes []float32
}

// partsOf holds where each class's parts begin.
var partsOf, partCount = func() (partsOf [shape.Classes][]int32, count int) {
	numbers := map[string]int{}
	for class := range shape.Classes {
		for subset := 1; subset < 1<<shape.Directions-1; subset++ {
			var part []byte
			for direction := range shape.Directions {
				if subset>>direction&1 != 0 {
					part = append(part, byte(shape.Class(class).Shapes().In(direction)))
				}
			}
			// Weak shapes fill the board, and would drown the others.
			if shape.Shape(part[0]) < shape.ClosedTwo {
				continue
			}
			if _, known := numbers[string(part)]; !known {
				numbers[string(part)] = len(numbers)
			}
			partsOf[class] = append(partsOf[class], int32(width*numbers[string(part)]))
		}
	}
	return partsOf, len(numbers)
}()

func newTable() *table {
	return &table{newParameters(partCount * width), make([]float32, shape.Classes*width), make([]float32, shape.Classes*width)}
}

func row(table []float32, class shape.Class) []float32 { return table[int(class)*width:][:width] }

func (t *table) step(rate, decay float32) {
	for class, parts := range partsOf {
		vector.Scatter(row(t.slopes, shape.Class(class)), t.parts.slopes, parts)
	}
	t.parts.step(rate, decay)
	clear(t.slopes)
	clear(t.rows)
	for class, parts := range partsOf {
		vector.Gather(row(t.rows, shape.Class(class)), t.parts.values, parts)
	}
}
