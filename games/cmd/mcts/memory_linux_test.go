package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// The test's own binary reserves more than a program does, so this builds them.
func TestASearchTakesTheTreeThatTheSystemGrants(t *testing.T) {
	folder := t.TempDir()
	build := exec.Command("go", "build", "-o", folder, ".", "../../connect4/cmd/connect4")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	for _, line := range []string{"mcts --memory 65536", "connect4"} {
		program, flags, _ := strings.Cut(line, " ")
		command := exec.Command("sh", "-c", `ulimit -v 1500000 && exec "$0" --playouts 100 `+flags, filepath.Join(folder, program))
		command.Stdin = strings.NewReader("1 start connect4\n2 go 1000\n")
		if out, err := command.CombinedOutput(); err != nil || !regexp.MustCompile(`(?s)does not grant.*=2 [1-7]`).Match(out) {
			t.Errorf("%s: %v: %.300s", line, err, out)
		}
	}
}
