//go:build !amd64

package vector

var hasAVX2 = false

func gatherAVX2(_, _ []float32, _ []int32)  {}
func scatterAVX2(_, _ []float32, _ []int32) {}
func combineAVX2(_, _, _ []float32)         {}
func spreadAVX2(_, _, _ []float32)          {}
func dotsAVX2(_, _, _ []float32)            {}
func maskAVX2(_, _ []float32)               {}
func multiplyAVX2(_, _, _ []float32)        {}
