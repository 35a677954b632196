package vector

import "math/bits"

// Row is a row of one block. The loops that take it keep it in registers, and check no index.
type Row = [Block]float32

// Pick chooses a row of a table for each of some places, such as the occupied squares of
// a board. The row of place p starts at the index ByPlace[p] + ByCode[Codes[p]].
type Pick struct {
	Codes   *[32]uint8
	ByCode  *[16]int32
	ByPlace *[32]int32
	// Places has a bit for each.
	Places uint32
}

func (p *Pick) firstOf(places uint32, table []float32) *Row {
	place := bits.TrailingZeros32(places)
	return (*Row)(table[p.ByPlace[place]+p.ByCode[p.Codes[place]]:])
}

// AddPicked sets sum to start plus the picked rows.
func AddPicked(sum, start *Row, table []float32, pick *Pick) {
	if hasAVX2 {
		addPickedAVX2(sum, start, &table[0], pick)
		return
	}
	*sum = *start
	for rest := pick.Places; rest != 0; rest &= rest - 1 {
		add(sum, pick.firstOf(rest, table))
	}
}

// Activate is [AddPicked] and a rectifier. It also adds the units to a total.
func Activate(units, total, start *Row, table []float32, pick *Pick) {
	if hasAVX2 {
		activateAVX2(units, total, start, &table[0], pick)
		return
	}
	AddPicked(units, start, table, pick)
	Mask(units[:], units[:])
	add(total, units)
}

// Unrectify takes the slopes of rectified units back to before the rectifier. It also adds those to a total.
func Unrectify(before, total, slopes, units *Row) {
	if hasAVX2 {
		unrectifyAVX2(before, total, slopes, units)
		return
	}
	*before = *slopes
	Mask(before[:], units[:])
	add(total, before)
}

// ScatterPicked is the gradient of [AddPicked]: it adds each of some rows to those that its pick chooses.
func ScatterPicked(rows []Row, table []float32, picks []Pick) {
	if rows = rows[:len(picks)]; hasAVX2 {
		scatterPickedAVX2(rows, &table[0], picks)
		return
	}
	for i, pick := range picks {
		for rest := pick.Places; rest != 0; rest &= rest - 1 {
			add(pick.firstOf(rest, table), &rows[i])
		}
	}
}

// DotsAt sets product i to the dot product of a[inA[i]] and b[inB[i]].
func DotsAt(products []float32, a []Row, inA []int32, b []Row, inB []int32) {
	if inA, inB = inA[:len(products)], inB[:len(products)]; hasAVX2 {
		dotsAtAVX2(products, &a[0], inA, &b[0], inB)
		return
	}
	for i := range products {
		Dots(a[inA[i]][:], b[inB[i]][:], products[i:i+1])
	}
}

// CombineAt is the gradient of [DotsAt]: it adds rows[inRows[i]], times factor i, to sums[inSums[i]].
func CombineAt(factors []float32, sums []Row, inSums []int32, rows []Row, inRows []int32) {
	if inSums, inRows = inSums[:len(factors)], inRows[:len(factors)]; hasAVX2 {
		combineAtAVX2(factors, &sums[0], inSums, &rows[0], inRows)
		return
	}
	for i := range factors {
		Combine(sums[inSums[i]][:], rows[inRows[i]][:], factors[i:i+1])
	}
}

func add(sum, row *Row) {
	for i, x := range row {
		sum[i] += x
	}
}
