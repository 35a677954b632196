package main

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"darkchess/internal/base/bintest"
	"darkchess/internal/cli"
)

// TestCommandLine runs testdata/*.txtar.
func TestCommandLine(t *testing.T) {
	t.Parallel()
	bin := bintest.Folder(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(filepath.ListSeparator)+env.Getenv("PATH"))
			return nil
		},
	})
}

// stuckOutput interrupts a command at its first output, and never returns to it.
type stuckOutput struct{ interrupt context.CancelFunc }

func (s stuckOutput) Write([]byte) (int, error) {
	s.interrupt()
	select {}
}

func TestAnInterruptEndsWorkThatCannotBeCancelled(t *testing.T) {
	for _, args := range [][]string{
		{"analyze", "--playouts", "8", "--memory", "1"}, {"perft", "--depth", "1"}, {"speed", "--time", "1ms"}, {"verify"},
	} {
		ctx, interrupt := context.WithCancel(t.Context())
		root := cli.NewRoot()
		root.SetArgs(append(args, "../boards/01.txt"))
		root.SetOut(stuckOutput{interrupt})
		if err := root.ExecuteContext(ctx); err == nil || err.Error() != "interrupted" {
			t.Errorf("%s: got %v", args[0], err)
		}
	}
}
