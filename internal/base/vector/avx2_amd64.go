package vector

import "golang.org/x/sys/cpu"

var hasAVX2 = cpu.X86.HasAVX2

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
