package memory

import (
	"syscall"
	"unsafe"
)

// AskHugePages asks that a large block, not yet touched, be mapped in pages of megabytes. A search
// that reads it at random then has far fewer page faults and TLB misses. A refusal costs only speed.
func AskHugePages[T any](block []T) {
	var element T
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(block))), uintptr(len(block))*unsafe.Sizeof(element))
	_ = syscall.Madvise(bytes, syscall.MADV_HUGEPAGE)
}
