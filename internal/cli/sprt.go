package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/results/summary"
)

func newSPRTCommand() *cobra.Command {
	return newKindCommand(summary.KindSPRT, "", &cobra.Command{
		Use:   "sprt [flags] [FILE]",
		Short: "Play until it is clear whether one engine is stronger",
		Long: `Run a sequential probability ratio test of --agent against --opponent, which may be
any two engines. Flags override a study FILE. The same command resumes.`,
		Example: `  experiments sprt --agent "agent --hope off --c 0.4" --opponent "agent --hope off"
  experiments sprt --agent ./new --opponent ./old --time 20ms --elo1 10`,
	})
}
