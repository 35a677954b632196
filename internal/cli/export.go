package cli

import (
	"context"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
)

var exportFormats = map[string]func(*journal.Export, context.Context, io.Writer) error{
	"csv":   (*journal.Export).WriteGamesCSV,
	"plies": (*journal.Export).WritePliesCSV,
	"json":  (*journal.Export).WriteJSON,
}

func newExportCommand() *cobra.Command {
	var (
		format, records string
		table           int
	)
	formats := append(slices.Sorted(maps.Keys(exportFormats)), tableFormats()...)
	command := &cobra.Command{
		Use:   "export [--format NAME | --records FOLDER] RUN... | SUMMARY... | SAMPLES...",
		Short: "Write the games of some runs as CSV, JSON or game records, or their tables for a paper",
		Long: `Read runs' folders or journals, even while they are played, and write to standard output:
  csv        a row for each game, with a column for each parameter that varies
  plies      CSV with a row for each ply, its position and its game's result
  json       the header and every game; for several runs, an array
  table      each run's tables, as far as it has got
  table-csv  the same as CSV, with an empty line between two tables
  latex      the same for LaTeX, with the package booktabs
The last three also take summaries, such as results/ratings.json.
Sample files of self-play, or folders of them, give CSV with a row for each ply.`,
		Example: "  experiments export runs/sweep-* > games.csv\n  experiments export --format latex --table 1 results/c.json > c.tex",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			if slices.ContainsFunc(paths, holdsSamples) {
				return exportSamples(command, paths, format)
			}
			write := exportFormats[format]
			switch {
			case sheet.Formats[format] != nil:
				return exportTables(command, paths, format, table)
			case write == nil:
				return fmt.Errorf("unknown format %q: want one of %s", format, strings.Join(formats, ", "))
			case command.Flags().Changed("table") || slices.ContainsFunc(paths, isSummary):
				return fmt.Errorf("--table and summaries need a --format of tables: %s", strings.Join(tableFormats(), ", "))
			}
			runs, err := journal.NewExport(command.Context(), paths)
			if err != nil {
				return err
			}
			defer runs.Close()
			if records != "" {
				return writeRecords(command.Context(), runs, paths, records)
			}
			return write(runs, command.Context(), command.OutOrStdout())
		},
	}
	command.Flags().StringVar(&format, "format", "csv", "`NAME`: "+strings.Join(formats, ", "))
	command.Flags().StringVar(&records, "records", "", "write a file for each game to `FOLDER`, in the course's layout; several runs get a subfolder each")
	command.Flags().IntVar(&table, "table", 0, "write only the table with this `NUMBER`, counted from 1")
	command.MarkFlagsMutuallyExclusive("format", "records")
	complete(command, "format", formats)
	return command
}

// writeRecords keeps several runs apart, since their games have the same ids.
func writeRecords(ctx context.Context, runs *journal.Export, paths []string, folder string) error {
	folders, taken := map[string]string{paths[0]: folder}, map[string]string{}
	for _, path := range paths {
		if len(paths) == 1 {
			break
		}
		run, err := filepath.Abs(strings.TrimSuffix(path, journal.FileName))
		if err != nil {
			return err
		}
		name := filepath.Base(run)
		if other, found := taken[strings.ToLower(name)]; found { // some file systems fold case
			return fmt.Errorf("the records of %s and %s would share the subfolder %s: export them one by one", other, path, name)
		}
		folders[path], taken[strings.ToLower(name)] = filepath.Join(folder, name), path
	}
	eachGame := func(visit func(folder string, game arena.Game) error) error {
		return runs.Each(ctx, func(run string, reader *journal.Reader) error {
			return reader.Games(func(game arena.Game) error { return visit(folders[run], game) })
		})
	}
	var outputs []output.File
	checked := map[[2]string]bool{}
	err := eachGame(func(folder string, game arena.Game) error {
		file, err := journal.RecordOutput(folder, game)
		outputs, checked[[2]string{folder, game.Job.ID}] = append(outputs, file), true
		return err
	})
	if err == nil {
		err = output.Check(paths, outputs...)
	}
	if err != nil {
		return err
	}
	return eachGame(func(folder string, game arena.Game) error {
		if !checked[[2]string{folder, game.Job.ID}] { // it has ended since
			return nil
		}
		return journal.WriteRecord(folder, game)
	})
}
