//go:build unix

package process

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"
)

// startInGroup starts cmd in a process group of its own, out of reach of the
// terminal's Ctrl-C.
//
// The group's leader is a guard that waits on a pipe from us and then kills the
// group. The system closes that pipe however we die, so even a SIGKILL leaves
// no engine and no child of one behind.
func startInGroup(cmd *exec.Cmd) (killGroup func(), err error) {
	guard := exec.Command("/bin/sh", "-c", "read line; kill -s KILL 0")
	guard.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	lifeline, err := guard.StdinPipe()
	if err == nil {
		err = guard.Start()
	}
	if err != nil {
		return nil, fmt.Errorf("starting the process that cleans up after an engine: %w", err)
	}
	killGroup = func() {
		_ = syscall.Kill(-guard.Process.Pid, syscall.SIGKILL)
		_ = lifeline.Close()
		_ = guard.Wait()
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: guard.Process.Pid}
	if err := cmd.Start(); err != nil {
		killGroup()
		return nil, err
	}
	return killGroup, nil
}

func peakMemoryAtExit(state *os.ProcessState) int64 {
	if usage, ok := state.SysUsage().(*syscall.Rusage); ok && runtime.GOOS == "darwin" {
		return int64(usage.Maxrss) //nolint:unconvert // it is 32 bits wide on some systems
	}
	return 0
}
