// Package memory asks the system how much it would grant. Go's own allocator
// cannot be asked: a refusal ends the program.
package memory

import (
	"fmt"
	"io"
)

// headroom is for the endgame tables and for Go's heap, which grows in steps of 64 MB.
const headroom = 256 << 20

// Grantable returns want, halved until the system would grant that many bytes and leave
// room for the rest of the program, but not below a megabyte. If that is less than want,
// it warns on log, and names what the memory is for.
func Grantable(want int64, purpose string, log io.Writer) int64 {
	size := want
	for size >= 2<<20 && !fits(size) {
		size /= 2
	}
	if size < want {
		fmt.Fprintf(log, "warning: the system does not grant %d MB for %s, which gets %d MB\n", want>>20, purpose, size>>20)
	}
	return size
}

// fits counts a block twice, since the collector lets garbage grow as large as what lives.
func fits(size int64) bool {
	for _, part := range []int64{size, size, headroom} {
		release, granted := reserve(part)
		if !granted {
			return false
		}
		defer release()
	}
	return true
}
