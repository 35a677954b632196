package cli

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/internal/experiment/samples"
	"darkchess/internal/referee/journal"
)

// holdsSamples reports whether a path is a sample file, or a folder that has some and no journal.
func holdsSamples(path string) bool {
	if _, err := os.Stat(filepath.Join(path, journal.FileName)); err == nil {
		return false
	}
	isSampleFile := func(file string) bool { return strings.EqualFold(filepath.Ext(file), samples.Extension) }
	files, _ := samples.List([]string{path}) // the export itself reports a path that cannot be read
	return isSampleFile(path) || slices.ContainsFunc(files, isSampleFile)
}

func exportSamples(command *cobra.Command, paths []string, format string) error {
	if format != "csv" && format != "plies" || command.Flags().Changed("records") || command.Flags().Changed("table") {
		return errors.New("samples are exported only as CSV: leave out --format, --table and --records")
	}
	files, err := samples.List(paths)
	if err != nil {
		return err
	}
	return samples.WriteCSV(command.Context(), command.OutOrStdout(), files, warner(command))
}
