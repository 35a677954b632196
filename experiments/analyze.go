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
	"darkchess/internal/base/printable"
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

	var ply int
	command := &cobra.Command{
		Use:   "analyze [flags] FILE|POSITION|-",
		Short: "Show the agent's view of each move in a position",
		Long: `Show the agent's view of each move in a board, or at the end of a record. Give a file,
a position on one line, or "-" for standard input. Values run from -1 to 1 for the side
to move. All flags but --ply are the agent's.`,
		Example: `  experiments analyze boards/01.txt
  experiments analyze --ply 12 runs/my-match/records/0001a.txt
  experiments analyze ----/--m-/----/----/----/----/----/GG-- r`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			settings, err := parsedSettings()
			if err != nil {
				return err
			}
			name, read, err := readRecordOrPosition(command, args, options.Rules)
			if err != nil {
				return err
			}
			game := read.Game
			note, err := rewind(command, name, game, ply)
			if err != nil {
				return err
			}
			options.RulesKnown = options.RulesKnown || read.NamesRules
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
			return printAnalysis(command.OutOrStdout(), game.Position(), note, result)
		},
	}
	command.Flags().IntVar(&ply, "ply", 0, "analyze the position before ply `N` of a record, counted from 1 as postmortem does")
	command.Flags().AddGoFlagSet(agentFlags)
	return command
}

// rewind takes a record back to before --ply, and then notes what was played there.
func rewind(command *cobra.Command, name string, game *cdc.Game, ply int) (note string, err error) {
	if !command.Flags().Changed("ply") {
		if err = checkOpen(name, game); err != nil && game.Len() > 0 {
			err = fmt.Errorf("%w; choose a position with --ply 1 to %d", err, game.Len())
		}
		return "", err
	}
	switch {
	case game.Len() == 0:
		return "", fmt.Errorf("--ply needs a record, and %s has no plies", name)
	case ply < 1 || ply > game.Len():
		return "", fmt.Errorf("--ply cannot be %d: %s has plies 1 to %d", ply, name, game.Len())
	}
	note = fmt.Sprintf("played at ply %d: %v\n", ply, game.Ply(ply-1))
	for game.Len() >= ply {
		game.Undo()
	}
	return note, nil
}

// checkOpen refuses a game whose side to move has no move.
func checkOpen(name string, game *cdc.Game) error {
	if position := game.Position(); !position.CanMove() {
		return fmt.Errorf("%s: the game is over: %v has no legal move", name, position.Turn())
	}
	return nil
}

func printAnalysis(out io.Writer, position cdc.Position, note string, result mcts.Result[cdc.Move]) error {
	fmt.Fprintf(out, "%s\n%s%s, %s\nprincipal line: %v\n\n", record.Diagram(position), note,
		printable.Count(result.Playouts, "playout"), printable.Count(result.Nodes, "node"), result.Line)
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintln(table, "move\tvisits\tvalue\tmean\tminimax\tRAVE visits\tRAVE mean\tstate\t")
	for _, c := range result.Candidates {
		fmt.Fprintf(table, "%v\t%d\t%+.3f\t%+.3f\t%+.3f\t%d\t%+.3f\t%s\t\n",
			c.Move, c.Visits, c.Value, c.Mean, c.Guess, c.AMAFVisits, c.AMAFMean, c.State())
	}
	return table.Flush()
}
