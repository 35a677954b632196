//go:build !linux

package memory

// AskHugePages does nothing, since only Linux takes such a request.
func AskHugePages[T any]([]T) {}
