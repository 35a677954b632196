package main

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
)

// keepsFiles lets a command that writes files finish them when its output fails, as
// it does in "experiments match --summary s.json | head -1".
func keepsFiles(command *cobra.Command) *cobra.Command {
	work := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		// Unlike an ignored signal, a caught one is not handed down to the engines.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		out := &lenientWriter{Writer: command.OutOrStdout()}
		command.SetOut(out)
		err := work(command, args)
		if errors.Is(out.failure, syscall.EPIPE) { // the reader has seen enough
			return err
		}
		return cmp.Or(err, out.failure)
	}
	return command
}

// lenientWriter keeps its first failure for later, and drops what follows.
type lenientWriter struct {
	io.Writer
	failure error
}

func (w *lenientWriter) Write(data []byte) (int, error) {
	if w.failure == nil {
		_, w.failure = w.Writer.Write(data)
	}
	return len(data), nil
}
