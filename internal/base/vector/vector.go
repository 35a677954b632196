// Package vector holds the loops of small neural networks, in AVX2 and in portable
// code. Both add in the same order and fuse nothing, so they give the same bits,
// which a BLAS does not promise.
//
// A row's length is a positive multiple of [Block]. A matrix is its rows, end to end.
package vector

// Block is four AVX2 registers: enough to hide the latency of an addition.
const Block = 32

// lanes is the length of one register.
const lanes = 8

// Gather adds to sum the rows that begin at some indexes of a table. It does not check them.
func Gather(sum, table []float32, starts []int32) {
	if hasAVX2 {
		gatherAVX2(sum, table, starts)
		return
	}
	for _, start := range starts {
		for i, x := range table[start:][:len(sum)] {
			sum[i] += x
		}
	}
}

// Scatter is the gradient of [Gather]: it adds a row to each of those rows,
// which may be the same but must not overlap otherwise.
func Scatter(row, table []float32, starts []int32) {
	if hasAVX2 {
		scatterAVX2(row, table, starts)
		return
	}
	for _, start := range starts {
		for i, x := range row {
			table[int(start)+i] += x
		}
	}
}

// Combine adds to sum each row of a matrix, times its factor.
func Combine(sum, matrix, factors []float32) {
	if matrix = matrix[:len(sum)*len(factors)]; hasAVX2 {
		combineAVX2(sum, matrix, factors)
		return
	}
	for r, factor := range factors {
		for i, x := range matrix[r*len(sum):][:len(sum)] {
			sum[i] += float32(factor * x)
		}
	}
}

// Spread adds a row to each row of a matrix, times that one's factor.
func Spread(row, matrix, factors []float32) {
	if matrix = matrix[:len(row)*len(factors)]; hasAVX2 {
		spreadAVX2(row, matrix, factors)
		return
	}
	for r, factor := range factors {
		for i, x := range row {
			matrix[r*len(row)+i] += float32(factor * x)
		}
	}
}

// Dots writes the dot product of a row with each row of a matrix.
func Dots(row, matrix, products []float32) {
	if matrix = matrix[:len(row)*len(products)]; hasAVX2 {
		dotsAVX2(row, matrix, products)
		return
	}
	for r := range products {
		var s [lanes]float32
		for i, x := range row {
			s[i%lanes] += float32(x * matrix[r*len(row)+i])
		}
		products[r] = (s[0] + s[4] + (s[2] + s[6])) + (s[1] + s[5] + (s[3] + s[7]))
	}
}

// Mask zeroes a row where units are not positive. Mask(x, x) is a rectifier,
// and Mask(slopes, x) its gradient.
func Mask(row, units []float32) {
	if units = units[:len(row)]; hasAVX2 {
		maskAVX2(row, units)
		return
	}
	for i, unit := range units {
		if !(unit > 0) {
			row[i] = 0
		}
	}
}

// Multiply writes the products of two rows' elements.
func Multiply(products, a, b []float32) {
	if a, b = a[:len(products)], b[:len(products)]; hasAVX2 {
		multiplyAVX2(products, a, b)
		return
	}
	for i := range products {
		products[i] = a[i] * b[i]
	}
}

// Backward takes slopes back through a [Combine] whose factors were rectified units, a multiple of [Block].
// It is Spread(slopes, gradient, units), Dots(slopes, matrix, before) and Mask(before, units), and skips the units that are off.
func Backward(before, units, slopes, matrix, gradient []float32) {
	width := len(slopes)
	before, matrix, gradient = before[:len(units)], matrix[:width*len(units)], gradient[:width*len(units)]
	if clear(before); hasAVX2 {
		backwardAVX2(units, slopes, &before[0], &matrix[0], &gradient[0])
		return
	}
	for r, unit := range units {
		if unit > 0 {
			Spread(slopes, gradient[r*width:], units[r:r+1])
			Dots(slopes, matrix[r*width:], before[r:r+1])
		}
	}
}
