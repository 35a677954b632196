package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/internal/ai/player"
	"darkchess/internal/present/report"
	"darkchess/internal/release/submission"
)

func newSubmissionCommand() *cobra.Command {
	options := submission.Options{Project: "."}
	command := &cobra.Command{
		Use:   "submission --id ID",
		Short: "Write the zip to hand in",
		Long: `Write ID.zip: one folder with a Makefile, the report, and the sources of the agent and
of its pre-processing, which build with no network. Run it in the project's folder, with Go installed.`,
		Example: "  experiments submission --id b00000000",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			zip, err := submission.Write(command.Context(), options)
			if err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "%s: %d bytes; builds with Go %s or later\n",
				zip.Path, zip.Size, zip.GoVersion)
			if zip.TooNew != nil {
				fmt.Fprintln(command.ErrOrStderr(), "warning:", zip.TooNew)
			}
			for _, warning := range report.Warnings(zip.Report, agentBuild(command)) {
				fmt.Fprintln(command.ErrOrStderr(), "warning:", warning)
			}
			return nil
		},
	}
	command.Flags().StringVar(&options.ID, "id", "", "your student id")
	command.Flags().StringVar(&options.Course, "course", "2021", "2021 for the homework, or 2016 for that year's final project")
	command.Flags().StringVar(&options.Preset, "preset", player.DefaultPreset,
		"what the zip's agent plays: default, classic, which has no learned file, or for 2016 also tournament")
	command.Flags().StringVar(&options.Report, "report", "report.pdf", "the report to include")
	command.Flags().StringVar(&options.Out, "out", "dist", "the folder to write to")
	cobra.CheckErr(command.MarkFlagRequired("id"))
	return command
}
