package process

import (
	"fmt"
	"os"
	"strings"
)

// NoteMemory records the peak memory so far, for [Exit]. Call it before the
// process is told to quit: on Linux the figure given at exit is of no use, as
// it starts from the parent's.
func (p *Process) NoteMemory() {
	select {
	case <-p.exited:
		return // its id may be another's by now
	default:
	}
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid))
	if err != nil {
		return
	}
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kilobytes int64
	if _, err := fmt.Sscan(peak, &kilobytes); err == nil {
		p.exit.PeakMemory = kilobytes << 10
	}
}
