//go:build !amd64

package playout

// HasAVX2 reports whether [NewRunner] uses the AVX2 kernel.
func HasAVX2() bool { return false }

var advanceAVX2 kernel
