package process

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// Running is a program that a process runs at this moment.
type Running struct {
	// Words are its binary's real path and then its arguments, whose paths start in Folder.
	Words  []string
	Folder string
}

// Running lists the process and its descendants, which shows what a wrapper script has
// started. Only Linux tells: elsewhere the list is empty. Any goroutine may call it.
func (p *Process) Running() []Running {
	select {
	case <-p.exited:
		return nil // its id may be another's by now
	default:
		return runningUnder(strconv.Itoa(p.cmd.Process.Pid))
	}
}

// runningUnder leaves out a process that ends meanwhile, or that we may not look at.
func runningUnder(id string) (list []Running) {
	home := filepath.Join("/proc", id)
	binary, binaryErr := os.Readlink(filepath.Join(home, "exe"))
	folder, folderErr := os.Readlink(filepath.Join(home, "cwd"))
	if line, err := os.ReadFile(filepath.Join(home, "cmdline")); err == nil && binaryErr == nil && folderErr == nil {
		words := strings.Split(strings.TrimSuffix(string(line), "\x00"), "\x00")
		words[0] = strings.TrimSuffix(binary, " (deleted)")
		list = append(list, Running{words, folder})
	}
	threads, _ := filepath.Glob(filepath.Join(home, "task", "*", "children"))
	for _, thread := range threads {
		children, _ := os.ReadFile(thread)
		for _, child := range strings.Fields(string(children)) {
			list = append(list, runningUnder(child)...)
		}
	}
	return list
}
