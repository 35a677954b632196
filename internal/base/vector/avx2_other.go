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

func fixAVX2(_ []float32, _ *int16)                                    {}
func addPickedAVX2(_, _ *Row, _ *int16, _ *Pick)                       {}
func activateAVX2(_, _, _ *Row, _ *int16, _ *Pick)                     {}
func unrectifyAVX2(_, _, _, _ *Row)                                    {}
func scatterPickedAVX2(_ []Row, _ *float32, _ []Pick)                  {}
func dotsAtAVX2(_ []float32, _ *Row, _ []int32, _ *Row, _ []int32)     {}
func combineAtAVX2(_ []float32, _ *Row, _ []int32, _ *Row, _ []int32)  {}
func adamAVX2(_ []float32, _, _, _ *float32, _ *Adam, _, _, _ float32) {}
func backwardAVX2(_, _ []float32, _, _, _ *float32)                    {}
