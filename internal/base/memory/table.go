package memory

import "unsafe"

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
	block := make([]byte, size+hugePage)
	block = block[-uintptr(unsafe.Pointer(&block[0]))%hugePage:][:size]
	AskHugePages(block)
	return unsafe.Slice((*T)(unsafe.Pointer(&block[0])), length)
}
