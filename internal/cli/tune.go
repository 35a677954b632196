package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/results/summary"
)

func newTuneCommand() *cobra.Command {
	return newKindCommand(summary.KindTune, "a parameter and the range to search, as `NAME=LOW,HIGH` (may be repeated)", &cobra.Command{
		Use:   "tune [flags] [FILE]",
		Short: "Tune several parameters at once, by SPSA",
		Long: `Move the parameters towards a higher score against the opponent, then try the result
against the default on fresh deals. Flags override a study FILE. The same command resumes.`,
		Example: `  experiments tune --vary c=0.1,1.5 --vary rave-k=0,500 --games 4000
  experiments tune --agent './mine --effort {effort}' --vary effort=100,900`,
	})
}
