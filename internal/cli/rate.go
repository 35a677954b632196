package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/rating"
	"darkchess/internal/experiment/study"
	"darkchess/internal/results/summary"
)

func newRateCommand() *cobra.Command {
	var anchor, name, title, results, plots string
	command := &cobra.Command{
		Use:   "rate [flags] RUN...",
		Short: "Put the players of several runs on one Elo scale",
		Long: `Fit one Elo scale to all the games of some runs, and write a summary and a plot.
A player is one build of an engine, with its flags and its budget. It plays no games.`,
		Example: `  experiments rate runs/match-* runs/tournament-*
  experiments rate --anchor classic runs/tournament-1f0c9a72b4`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, runs []string) error {
			if err := study.CheckName(name); err != nil {
				return err
			}
			if err := output.Check(runs, resultOutputs(summary.KindRatings, name, results, plots)...); err != nil {
				return err
			}
			result, err := rating.Runs(command.Context(), runs, anchor)
			if err != nil {
				return err
			}
			result.Name, result.Title, result.Command = name, title, commandLine(command, runs)
			if err := rating.Sheet(result).Print(command.OutOrStdout()); err != nil {
				return err
			}
			return keep(command, result, results, plots)
		},
	}
	flags := command.Flags()
	flags.StringVar(&anchor, "anchor", "", "the player at 0 Elo: its `NAME`, or a part of it (default: the baseline, or the first)")
	flags.StringVar(&name, "name", "ratings", "the `NAME` of the summary's and the plot's files")
	flags.StringVar(&title, "title", "", "the figure's title `TEXT`")
	flags.StringVar(&results, "results", "results", "the `FOLDER` for the summary")
	flags.StringVar(&plots, "plots", "plots", "the `FOLDER` for the plot")
	return command
}
