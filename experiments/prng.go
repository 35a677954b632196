package main

import (
	"github.com/spf13/cobra"

	"darkchess/internal/results/summary"
)

func newPRNGCommand() *cobra.Command {
	command := newKindCommand(summary.KindGenerators, "", &cobra.Command{
		Use:   "prng [flags] [FILE]",
		Short: "Compare the random number generators",
		Long: `Measure each generator's numbers and playouts a second, run statistical tests on it,
and play it at equal --playouts (--games) and at equal --time (--timed-games).
Flags override a study FILE. The same command resumes, and keeps the measured speeds.`,
		Example: `  experiments prng
  experiments prng --games 0 --timed-games 0`,
	})
	// Here time and playouts do not exclude each other: each has its part.
	for _, name := range []string{"time", "playouts", "opponent-time", "opponent-playouts"} {
		command.Flags().Lookup(name).Annotations = nil
	}
	return command
}
