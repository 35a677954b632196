package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/results/summary"
)

func newAblateCommand() *cobra.Command {
	return newKindCommand(summary.KindAblation, "", &cobra.Command{
		Use:   "ablate [flags] [FILE]",
		Short: "Turn each technique off in turn",
		Long: `Play the agent against the opponent in full, and without each of its techniques,
all on the same deals and seeds. Flags override a study FILE. The same command resumes.`,
		Example: `  experiments ablate --preset classic --games 400`,
	})
}
