package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/results/summary"
)

func newPRNGCommand() *cobra.Command {
	return newKindCommand(summary.KindGenerators, "", &cobra.Command{
		Use:   "prng [flags] [FILE]",
		Short: "Compare the random number generators",
		Long: `Measure each generator's numbers and playouts a second, run statistical tests on it,
and play it at equal --playouts or --iterations (--games) and at equal --time (--timed-games).
Flags override a study FILE. The same command resumes, and keeps the measured speeds.`,
		Example: `  experiments prng
  experiments prng --games 0 --timed-games 0`,
	})
}
