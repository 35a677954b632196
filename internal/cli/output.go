package cli

import (
	"cmp"
	"errors"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/present/figure"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/summary"
)

// checkOutputs applies the rule for outputs to a run's own files and to further ones.
func (f *runFlags) checkOutputs(run *runspec.Run, further ...output.File) error {
	// A folder that is not named yet will be a new one under runs/, or one that is a run's already.
	own := journal.Outputs(cmp.Or(f.local.Dir, filepath.Join("runs", "RUN")))
	return output.Check(append(run.Files(), run.Boards...), append(own, further...)...)
}

// resultOutputs returns the files that [keep] writes.
func resultOutputs(kind summary.Kind, name, results, plots string) []output.File {
	return append([]output.File{summary.Output(filepath.Join(results, name+".json"), kind)}, figure.Outputs(filepath.Join(plots, name))...)
}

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
