package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/perfect"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/summary"
)

func newPerfectCommand() *cobra.Command {
	const name = "connect4-perfect"
	var (
		study          perfect.Study
		iterations     []int
		results, plots string
	)
	command := &cobra.Command{
		Use:   "perfect",
		Short: "Plot how often MCTS finds a perfect move of Connect 4",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := output.Check(nil, resultOutputs(summary.KindPerfect, name, results, plots)...); err != nil {
				return err
			}
			if study.InIterations = iterations != nil; study.InIterations {
				study.Playouts = iterations
			}
			result, err := study.Run(command.Context(), name)
			if err != nil {
				return err
			}
			if err := (sheet.Sheet{Tables: []sheet.Table{perfect.Table(result.Perfect)}}).Print(command.OutOrStdout()); err != nil {
				return err
			}
			result.Command = commandLine(command, nil)
			return keep(command, result, results, plots)
		},
	}
	flags := command.Flags()
	flags.Float64SliceVar(&study.C, "c", []float64{0.1, 0.4, 1, 3}, "the `VALUES` of UCT's exploration constant")
	flags.IntSliceVar(&study.Playouts, "playouts", []int{10, 100, 1000, 10_000}, "the `NUMBERS` of playouts")
	flags.IntSliceVar(&iterations, "iterations", nil, "the `NUMBERS` of iterations, in place of playouts")
	command.MarkFlagsMutuallyExclusive("playouts", "iterations")
	flags.IntVar(&study.Positions, "positions", 500, "try each setting on `N` positions")
	flags.Uint64Var(&study.Seed, "seed", 1, "the `N` from which positions and playouts are derived")
	flags.StringVar(&results, "results", "results", "the `FOLDER` for the summary")
	flags.StringVar(&plots, "plots", "plots", "the `FOLDER` for the plot")
	return command
}
