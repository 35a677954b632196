package vector

import (
	"math"
	"math/bits"
)

// Row is a row of one block. The loops that take it keep it in registers, and check no index.
type Row = [Block]float32

// Pick chooses a row of a table for each of some places, such as the occupied squares of
// a board. The row of place p starts at the index ByPlace[p] + ByCode[Codes[p]].
type Pick struct {
	Codes   *[32]uint8
	ByCode  *[16]int32
	ByPlace *[32]int32
	// Places has a bit for each of those places.
	Places uint32
}

func (p *Pick) firstOf(places uint32) int32 {
	place := bits.TrailingZeros32(places)
	return p.ByPlace[place] + p.ByCode[p.Codes[place]]
}

// FixedScale is the number one, in a table of 16-bit integers. That has half the bytes to fetch.
const FixedScale = 256

// Fix rounds some rows to such a table. Their magnitudes must be under 127.
func Fix(table []int16, rows []float32) {
	if table = table[:len(rows)]; hasAVX2 {
		fixAVX2(rows, &table[0])
		return
	}
	for i, x := range rows {
		table[i] = int16(math.RoundToEven(float64(x * FixedScale)))
	}
}

// AddPicked sets sum to start plus the picked rows of a table from [Fix]. Those are added up in 16 bits.
func AddPicked(sum, start *Row, table []int16, pick *Pick) {
	if hasAVX2 {
		addPickedAVX2(sum, start, &table[0], pick)
		return
	}
	var fixed [Block]int16
	for rest := pick.Places; rest != 0; rest &= rest - 1 {
		for i, x := range table[pick.firstOf(rest):][:Block] {
			fixed[i] += x
		}
	}
	for i, x := range fixed {
		sum[i] = start[i] + float32(float32(x)/FixedScale)
	}
}

// Activate is [AddPicked] and a rectifier. It also adds the units to a total.
func Activate(units, total, start *Row, table []int16, pick *Pick) {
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
			add((*Row)(table[pick.firstOf(rest):]), &rows[i])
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
