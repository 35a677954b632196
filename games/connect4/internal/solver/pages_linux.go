package solver

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// preferHugePages saves each lookup a walk through the page tables. Without them it is only slower.
func preferHugePages(t transpositionTable) {
	_ = unix.Madvise(unsafe.Slice((*byte)(unsafe.Pointer(&t[0])), uintptr(len(t))*unsafe.Sizeof(t[0])), unix.MADV_HUGEPAGE)
}
