package vector

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasBMI1

//go:noescape
func gatherAVX2(row, table []float32, starts []int32)

//go:noescape
func scatterAVX2(row, table []float32, starts []int32)

//go:noescape
func combineAVX2(row, matrix, factors []float32)

//go:noescape
func spreadAVX2(row, matrix, factors []float32)

//go:noescape
func dotsAVX2(row, matrix, products []float32)

//go:noescape
func maskAVX2(row, units []float32)

//go:noescape
func multiplyAVX2(products, a, b []float32)

//go:noescape
func fixAVX2(rows []float32, table *int16)

//go:noescape
func addPickedAVX2(sum, start *Row, table *int16, pick *Pick)

//go:noescape
func activateAVX2(units, total, start *Row, table *int16, pick *Pick)

//go:noescape
func unrectifyAVX2(before, total, slopes, units *Row)

//go:noescape
func scatterPickedAVX2(rows []Row, table *float32, picks []Pick)

//go:noescape
func dotsAtAVX2(products []float32, a *Row, inA []int32, b *Row, inB []int32)

//go:noescape
func combineAtAVX2(factors []float32, sums *Row, inSums []int32, rows *Row, inRows []int32)

//go:noescape
func adamAVX2(gradient []float32, weights, means, squares *float32, a *Adam, meanShare, squareShare, limitSquared float32)

//go:noescape
func backwardAVX2(units, slopes []float32, before, matrix, gradient *float32)
