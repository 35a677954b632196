package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/cdc"
	"darkchess/internal/chess/record"
)

// maxPerftDepth is far beyond what a full board can finish, and bounds the recursion.
const maxPerftDepth = 64

func newPerftCommand() *cobra.Command {
	var depth int
	command := &cobra.Command{
		Use:   "perft --depth N FILE",
		Short: "Count the move sequences from a board",
		Long: `Count the sequences of N plies from the position that FILE stands for, ignoring
the draw rules. A flip counts once for each different piece that it could reveal.`,
		Example: "  experiments perft --depth 5 boards/01.txt",
		Args:    cobra.ExactArgs(1),
		RunE: func(command *cobra.Command, args []string) error {
			if depth < 0 || depth > maxPerftDepth {
				return fmt.Errorf("--depth cannot be %d: want 0 to %d", depth, maxPerftDepth)
			}
			board, err := record.ReadFile(args[0], cdc.HW2)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(command.OutOrStdout(), board.Game.Position().Perft(depth))
			return err
		},
	}
	command.Flags().IntVar(&depth, "depth", 0, "plies in each sequence")
	cobra.CheckErr(command.MarkFlagRequired("depth"))
	return command
}
