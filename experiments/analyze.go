package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/chess/record"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

func newAnalyzeCommand() *cobra.Command {
	options := engine.DefaultOptions()
	options.Budget.Time = time.Second
	agentFlags := flag.NewFlagSet("agent", flag.ContinueOnError)
	options.Declare(agentFlags)
	agentFlags.Lookup("time").Usage = "thinking `time` (default 1s)"
	parsedSettings := player.DeclareFlags(agentFlags)

	command := &cobra.Command{
		Use:   "analyze FILE",
		Short: "Show the agent's view of each move in a board or at the end of a record",
		Long: "Show the agent's view of each move in a board or at the end of a record.\n" +
			"Values run from -1 to 1 for the side to move. The flags are the agent's.",
		Args: cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, paths []string) error {
			settings, err := parsedSettings()
			if err != nil {
				return err
			}
			game, err := readOpenGame(paths[0], options.Rules)
			if err != nil {
				return err
			}
			if settings.Algorithm == player.NegaScout {
				return errors.New("analyze shows the tree search, since NegaScout values only its best move")
			}
			agent, err := player.New(settings, options)
			if err != nil {
				return err
			}
			result, err := agent.Analyze(game, protocol.Allowance{})
			if err != nil {
				return err
			}
			return printAnalysis(command.OutOrStdout(), game.Position(), result)
		},
	}
	command.Flags().AddGoFlagSet(agentFlags)
	return command
}

// readOpenGame reads a board or a record whose side to move has a move.
func readOpenGame(path string, rules cdc.Rules) (*cdc.Game, error) {
	file, err := record.ReadFile(path, rules)
	if err != nil {
		return nil, err
	}
	if position := file.Game.Position(); !position.CanMove() {
		return nil, fmt.Errorf("%s: the game is over: %v has no legal move", path, position.Turn())
	}
	return file.Game, nil
}

func printAnalysis(out io.Writer, position cdc.Position, result mcts.Result[cdc.Move]) error {
	fmt.Fprintf(out, "%s\n%d playouts, %d nodes\nprincipal line: %v\n\n", record.Diagram(position), result.Playouts, result.Nodes, result.Line)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "move\tvisits\tvalue\tmean\tminimax\tRAVE visits\tRAVE mean\tstate\t")
	for _, c := range result.Candidates {
		fmt.Fprintf(table, "%v\t%d\t%+.3f\t%+.3f\t%+.3f\t%d\t%+.3f\t%s\t\n",
			c.Move, c.Visits, c.Value, c.Mean, c.Guess, c.AMAFVisits, c.AMAFMean, c.State())
	}
	return table.Flush()
}
