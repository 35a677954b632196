package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"darkchess/internal/experiment/outcome"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

func newExportCommand() *cobra.Command {
	var format, records string
	command := &cobra.Command{
		Use:   "export [--format NAME | --records FOLDER] RUN | SAMPLES...",
		Short: "Write a run's games as CSV, JSON or game records",
		Long: `Read a run's folder or journal, even while it is played, and write to standard output:
  csv     a row for each game
  plies   CSV with a row for each ply
  json    the header and every game, as one document
  table   the run's tables, as far as it has got
Sample files of self-play, or folders of them, give CSV with a row for each ply.`,
		Example: "  experiments export runs/match-1f0c9a72b4 > games.csv",
		Args:    oneRunOrSamples,
		RunE: func(command *cobra.Command, args []string) error {
			if slices.ContainsFunc(args, holdsSamples) {
				return exportSamples(command, args, format)
			}
			reader, err := journal.NewReader(args[0])
			if err != nil {
				return err
			}
			defer reader.Close()
			reader.StopOn(command.Context())
			if records != "" {
				return reader.Games(func(game arena.Game) error { return journal.WriteRecord(records, game) })
			}
			return export(command, reader, format)
		},
	}
	command.Flags().StringVar(&format, "format", "csv", "csv, plies, json or table")
	command.Flags().StringVar(&records, "records", "", "write a file for each game to `FOLDER`, in the course's layout")
	command.MarkFlagsMutuallyExclusive("format", "records")
	return command
}

func export(command *cobra.Command, reader *journal.Reader, format string) error {
	out := command.OutOrStdout()
	switch format {
	case "csv":
		return reader.WriteGamesCSV(out)
	case "plies":
		return reader.WritePliesCSV(out)
	case "json":
		return reader.WriteJSON(out)
	case "table":
		tables, err := outcome.Read(reader)
		if err != nil {
			return err
		}
		return tables.Print(out)
	}
	return fmt.Errorf("unknown format %q: want csv, plies, json or table", format)
}
