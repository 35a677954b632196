package playout

import "golang.org/x/sys/cpu"

//go:generate go run -C gen . -out ../avx2_amd64.s

// HasAVX2 reports whether [NewRunner] uses the AVX2 kernel.
func HasAVX2() bool { return cpu.X86.HasAVX2 }

// advanceAVX2 is the [kernel] that gen/ writes. trace must not be empty.
//
//go:noescape
func advanceAVX2(l *lanes, random []uint32, trace []step) (steps int, over, stuck uint32)
