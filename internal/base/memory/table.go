package memory

import (
	"runtime"
	"unsafe"
)

// hugePage is the size of one on most systems.
const hugePage = 2 << 20

// Table is make([]T, length) for a table that is read at random, and whose elements hold no pointers.
// It lies in huge pages where the system has them, so it takes whole pages of 2 MB once it is used.
func Table[T any](length int) []T {
	var element T
	size := (length*int(unsafe.Sizeof(element)) + hugePage - 1) / hugePage * hugePage
	if length*int(unsafe.Sizeof(element)) < hugePage/4 {
		return make([]T, length)
	}
	block := untouched(size + hugePage)
	block = block[-uintptr(unsafe.Pointer(&block[0]))%hugePage:][:size]
	AskHugePages(block)
	return unsafe.Slice((*T)(unsafe.Pointer(&block[0])), length)
}

// untouched is make([]byte, size). Go clears the whole of a block that begins in pages which it
// has used before, and for a gigabyte that takes a second and all of the memory at once.
// So a small block first takes the used pages that a new program has at the end of its heap.
func untouched(size int) []byte {
	filler := make([]byte, min(size/64, hugePage))
	defer runtime.KeepAlive(filler)
	return make([]byte, size)
}
