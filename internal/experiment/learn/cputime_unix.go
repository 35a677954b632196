//go:build unix

package learn

import (
	"syscall"
	"time"
)

// cpuTime returns what this process has used. Other work on the machine does not count.
func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
