// Package repeatable has the functions that steer a search, computed so that
// every processor gives the same bits. Those of package math do not promise it.
//
// The compiler may fuse x*y + z into one instruction that rounds once. Writing
// float64(x*y) forbids that, here and in all code that steers a search.
package repeatable

import "math"

// Log returns the natural logarithm of a positive x, to about twelve digits.
func Log(x float64) float64 {
	fraction, exponent := math.Frexp(x)
	if fraction < math.Sqrt2/2 {
		fraction, exponent = fraction+fraction, exponent-1
	}
	// log f = 2 atanh z = 2 (z + z^3/3 + z^5/5 + ...)
	z := (fraction - 1) / (fraction + 1)
	series := 0.0
	for _, coefficient := range [...]float64{2. / 15, 2. / 13, 2. / 11, 2. / 9, 2. / 7, 2. / 5, 2. / 3, 2} {
		series = float64(series*float64(z*z)) + coefficient
	}
	return float64(series*z) + float64(float64(exponent)*math.Ln2)
}

// Exp returns e to the power x, to about twelve digits.
func Exp(x float64) float64 {
	x = max(-746, min(x, 710)) // beyond these the result is 0 or infinite
	exponent := math.Round(x / math.Ln2)
	rest := x - float64(exponent*math.Ln2)
	series := 0.0
	for _, coefficient := range [...]float64{1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040, 1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1, 1} {
		series = float64(series*rest) + coefficient
	}
	return math.Ldexp(series, int(exponent))
}

// A float32's bits, read as an integer, are nearly its logarithm (Schraudolph, 1999).
const bitsOfOne, bitsPerUnit = 127 << 23, 1 << 23 / math.Ln2

// RoughLog returns the natural logarithm of a positive x, to 0.06, in a few cycles.
func RoughLog(x float32) float32 {
	return float32(float32(int32(math.Float32bits(x))-bitsOfOne) * (1 / bitsPerUnit))
}

// RoughExp is the inverse of [RoughLog], for an x of at most zero. It is never quite zero.
func RoughExp(x float32) float32 {
	const floor = -60
	if !(x > floor) {
		x = floor
	}
	return math.Float32frombits(uint32(int32(x*bitsPerUnit) + bitsOfOne))
}
