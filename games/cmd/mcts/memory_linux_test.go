package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"darkchess/internal/base/bintest"
)

// The test's own binary reserves more than a program does, so this runs the programs.
func TestASearchTakesTheTreeThatTheSystemGrants(t *testing.T) {
	for _, line := range []string{"mcts --memory 65536", "connect4"} {
		program, flags, _ := strings.Cut(line, " ")
		command := exec.Command("sh", "-c", `ulimit -v 1500000 && exec "$0" --playouts 100 `+flags, bintest.Program(t, program))
		command.Stdin = strings.NewReader("1 start connect4\n2 go 1000\n")
		if out, err := command.CombinedOutput(); err != nil || !regexp.MustCompile(`(?s)does not grant.*=2 [1-7]`).Match(out) {
			t.Errorf("%s: %v: %.300s", line, err, out)
		}
	}
}
