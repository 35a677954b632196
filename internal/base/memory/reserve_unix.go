//go:build unix

package memory

import (
	"math"
	"syscall"
)

func reserve(size int64) (release func(), granted bool) {
	block, err := syscall.Mmap(-1, 0, int(min(size, math.MaxInt)), syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_ANON|syscall.MAP_PRIVATE)
	return func() { _ = syscall.Munmap(block) }, err == nil
}
