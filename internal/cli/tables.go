package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/ai/endgame"
	"darkchess/internal/base/output"
	"darkchess/internal/referee/arena"
)

func newTablesCommand() *cobra.Command {
	var (
		folder string
		pieces int
	)
	command := &cobra.Command{
		Use:   "tables",
		Short: "Build the endgame tables, on one thread; a second run checks and completes them",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if pieces < 2 || pieces > endgame.MaxPieces {
				return fmt.Errorf("--pieces must be from 2 to %d", endgame.MaxPieces)
			}
			if folder == "" {
				self, err := arena.Self()
				if err != nil {
					return fmt.Errorf("%w: name a folder with --out", err)
				}
				folder = endgame.FolderBeside(self)
			}
			endings, built, began := endgame.Catalogue(pieces), 0, time.Now()
			var outputs []output.File
			for _, ending := range endings {
				outputs = append(outputs, output.File{Path: endgame.Path(folder, ending), Kind: output.Table})
			}
			if err := output.Check(nil, outputs...); err != nil {
				return err
			}
			fmt.Fprintln(command.OutOrStdout(), "Writing to", folder)
			warn := func(err error) { fmt.Fprintln(command.ErrOrStderr(), "warning:", err) }
			return endgame.Build(command.Context(), folder, endings, warn, func() {
				built++
				fmt.Fprintf(command.OutOrStdout(), "%d/%d %v, at %v\n", built, len(endings), endings[built-1], time.Since(began).Round(time.Second))
			})
		},
	}
	command.Flags().StringVar(&folder, "out", "", "the `FOLDER` to write (default: \"tables\" beside this program, where the agent looks)")
	command.Flags().IntVar(&pieces, "pieces", endgame.MaxPieces, "the most pieces in an ending")
	return command
}
