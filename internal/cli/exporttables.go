package cli

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/outcome"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/summary"
)

// isSummary does not open a pipe, whose journal could be read only once.
func isSummary(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	kind, _ := output.KindOf(path) // the export itself reports a file that cannot be read
	return kind.IsSummary()
}

// exportTables writes the tables of runs and summaries, or nothing if one is at fault.
// With --table it takes only the one of each that has this number.
func exportTables(command *cobra.Command, paths []string, format string, number int) error {
	sheets, err := readSheets(command.Context(), paths)
	if err != nil {
		return err
	}
	var text bytes.Buffer
	for i, path := range paths {
		tables := sheets[path]
		if command.Flags().Changed("table") {
			if tables, err = tables.Only(number); err != nil {
				return fmt.Errorf("%s: %w", path, err)
			}
		}
		if len(paths) > 1 {
			tables.Conditions = slices.Insert(tables.Conditions, 0, "== "+printable.Text(path))
		}
		if i > 0 {
			text.WriteByte('\n')
		}
		if err := sheet.Formats[format](tables, &text); err != nil {
			return err
		}
	}
	_, err = text.WriteTo(command.OutOrStdout())
	return err
}

func readSheets(ctx context.Context, paths []string) (map[string]sheet.Sheet, error) {
	sheets := map[string]sheet.Sheet{}
	var runPaths []string
	for _, path := range paths {
		if !isSummary(path) {
			runPaths = append(runPaths, path)
			continue
		}
		read, err := summary.Read(path)
		if err != nil {
			return nil, err
		}
		sheets[path] = outcome.OfSummary(read)
	}
	runs, err := journal.NewExport(ctx, runPaths)
	if err != nil {
		return nil, err
	}
	defer runs.Close()
	return sheets, runs.Each(ctx, func(run string, reader *journal.Reader) (err error) {
		if sheets[run], err = outcome.Read(reader); err != nil {
			return fmt.Errorf("%s: %w", run, err)
		}
		return nil
	})
}
