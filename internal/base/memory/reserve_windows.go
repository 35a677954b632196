package memory

import "syscall"

// reserve maps no file, and so draws on the paging file as Go's heap does.
func reserve(size int64) (release func(), granted bool) {
	mapping, err := syscall.CreateFileMapping(syscall.InvalidHandle, nil, syscall.PAGE_READWRITE, uint32(size>>32), uint32(size), nil)
	return func() { _ = syscall.CloseHandle(mapping) }, err == nil
}
