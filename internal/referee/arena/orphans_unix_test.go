//go:build unix

package arena

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"darkchess/internal/referee/arena/scripted"
)

func TestNothingOutlivesAKilledHarness(t *testing.T) {
	const variable = "ARENA_TEST_ENGINE"
	if command := os.Getenv(variable); command != "" {
		// This is the harness. Its engine starts a child, and hangs on its first ply.
		engines, job := newJob(t, command, scripted.Command(""))
		job.Limits.Ply = time.Minute
		play(t, engines, job)
		return
	}
	t.Parallel()
	path := filepath.Join(t.TempDir(), "trace")
	harness := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	harness.Env = append(os.Environ(), variable+"="+scripted.Command(`--fault spawn --trace "`+path+`"`))
	if err := harness.Start(); err != nil {
		t.Fatal(err)
	}
	var trace []byte
	started := eventually(func() bool {
		trace, _ = os.ReadFile(path)
		return strings.Contains(string(trace), "genmove")
	})
	_ = harness.Process.Kill()
	_ = harness.Wait()
	if !started {
		t.Fatalf("the game never began: %s", trace)
	}

	// The first two ids are from the engine's probe, which ended in the usual way.
	var pids []int
	for line := range strings.Lines(string(trace)) {
		var engine, child int
		if _, err := fmt.Sscanf(line, "pids %d %d", &engine, &child); err == nil {
			pids = append(pids, engine, child)
		}
	}
	if len(pids) != 4 {
		t.Fatalf("process ids = %v, want two engines and their children", pids)
	}
	for _, pid := range pids {
		if !eventually(func() bool { return ended(pid) }) {
			t.Errorf("process %d outlived the harness", pid)
		}
	}
}

// ended also accepts a zombie, which a container with no init never clears.
func ended(pid int) bool {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
	return syscall.Kill(pid, 0) != nil || strings.Contains(string(stat), ") Z ")
}

func eventually(holds func() bool) bool {
	for deadline := time.Now().Add(30 * time.Second); time.Now().Before(deadline); time.Sleep(5 * time.Millisecond) {
		if holds() {
			return true
		}
	}
	return false
}
