package learn

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuTime returns what this process has used. Other work on the machine does not count.
func cpuTime() time.Duration {
	const tick = 100 * time.Nanosecond
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // it fails only on bad arguments
	return tick * (time.Duration(kernel.HighDateTime+user.HighDateTime)<<32 + time.Duration(kernel.LowDateTime) + time.Duration(user.LowDateTime))
}
