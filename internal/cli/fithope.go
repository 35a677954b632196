package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/internal/ai/learned"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/experiment/hopefit"
	"darkchess/internal/experiment/postmortem"
	"darkchess/internal/referee/journal"
)

func newFitHopeCommand() *cobra.Command {
	var out string
	command := &cobra.Command{
		Use:   "fit-hope [flags] RUN...",
		Short: "Learn what the agent takes from a weak opponent",
		Long: `Adapt the bundled model to the points that side A really took in some matches, for the agent's --hope-model.
The matches should be against one opponent, and some on --sparse deals, where the agent often starts far behind.`,
		Example: "  experiments fit-hope runs/match-* --out runs/hope.bin",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, runs []string) error {
			if err := output.Check(runs, output.File{Path: out, Kind: output.HopeModel}); err != nil {
				return err
			}
			bundled, err := learned.Hope()
			if err != nil {
				return err
			}
			games := hopefit.New(bundled)
			for _, run := range runs {
				if err := addRun(command, games, run); err != nil {
					return err
				}
			}
			model, err := games.Fit()
			if err != nil {
				return err
			}
			if err = atomicfile.Write(out, model.Encode()); err == nil {
				fmt.Fprintf(command.OutOrStdout(), "%s is fitted to %d games. %d more were face down or not played to their end.\n", out, games.Used, games.Skipped)
			}
			return err
		},
	}
	command.Flags().StringVar(&out, "out", "runs/hope.bin", "the model's `file`")
	return command
}

func addRun(command *cobra.Command, games *hopefit.Games, run string) error {
	reader, err := journal.NewReader(run)
	if err != nil {
		return err
	}
	defer reader.Close()
	reader.StopOn(command.Context())
	return postmortem.ReadRun(reader, "a", func(c postmortem.Case) error {
		games.Add(c.Game, c.Side)
		return nil
	})
}
