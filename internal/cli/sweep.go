package cli

import (
	"github.com/spf13/cobra"

	"darkchess/internal/results/summary"
)

func newSweepCommand() *cobra.Command {
	return newKindCommand(summary.KindSweep, "a parameter and its values, as `NAME=A,B,C`; twice for a grid", &cobra.Command{
		Use:   "sweep [flags] [FILE]",
		Short: "Try several values of a parameter, or a grid of two",
		Long: `Play the agent against the opponent with each value, all on the same deals and seeds.
"agent --help" lists the parameters. Those of any other engine are the {placeholders} of its command.
Flags override a study FILE. The same command resumes.`,
		Example: `  experiments sweep --vary c=0.1,0.2,0.4,0.8 --confirm 200
  experiments sweep --vary rave-k=10,100,1000 --vary rave-horizon=4,16 --time 10ms
  experiments sweep --agent './mine --effort {effort}' --vary effort=100,300
  experiments sweep studies/c.toml`,
	})
}
