package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/boards"
	"darkchess/internal/ai/player"
	"darkchess/internal/present/report"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

func newReportCommand() *cobra.Command {
	var (
		options report.Options
		bundle  bool
	)
	command := &cobra.Command{
		Use:   "report",
		Short: "Draw the plots and build report.pdf from the results",
		Long: `Draw every summary in the results as PNG, SVG and PDF, and build the report from them
and from the Markdown files of the prose. It plays no games. See docs/report.md.`,
		Example: `  experiments report
  experiments report --preset classic
  experiments report --author "b00000000 姓名" --font /usr/share/fonts/truetype/wqy/wqy-microhei.ttc`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := report.CheckOutputs(options); err != nil {
				return err
			}
			bundled, err := boards.All()
			if err != nil {
				return err
			}
			for _, board := range bundled {
				options.StandIns = append(options.StandIns, board.Position)
			}
			if options.Warnings = command.ErrOrStderr(); options.Author != "" {
				options.AgentBuild = agentBuild(command)
			}
			if bundle {
				if err := report.Bundle(options.Results); err != nil {
					return err
				}
			}
			if err := report.Build(options); err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "Wrote %s, and the plots in %s\n", options.Out, options.Plots)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Results, "results", "results", "the `FOLDER` of the summaries")
	flags.StringVar(&options.Plots, "plots", "plots", "the `FOLDER` to draw the plots in")
	flags.StringVar(&options.Out, "out", "report.pdf", "the PDF `FILE` to write")
	flags.BoolVar(&bundle, "bundle", false, "first mark every summary as one that comes with the project")
	flags.DurationVar(&options.Remade, "remade", 0, "say that you remade the agent's learned files, and that it took this `TIME`")
	registerText(command, &options)
	return command
}

// registerText adds the flags for what a report says, apart from its results.
func registerText(command *cobra.Command, options *report.Options) {
	flags := command.Flags()
	flags.StringVar(&options.Preset, "preset", player.DefaultPreset, "the `NAME` of the agent's preset: default or classic")
	flags.StringVar(&options.Prose, "prose", "report", "the `FOLDER` of the report's text")
	flags.StringVar(&options.Title, "title", "", "the report's `TITLE` (default \""+report.DefaultTitle+"\")")
	flags.StringVar(&options.Author, "author", "", "the author's `NAME`")
	flags.StringVar(&options.Font, "font", "", "a .ttf, .otf or .ttc `FILE` for characters that are not built in, such as Chinese ones")
}

// greetingLimits are for an engine that is only asked what it is.
var greetingLimits = arena.Limits{Startup: arena.DefaultStartupLimit, Ply: arena.DefaultPlyLimit}

// agentBuild returns the digest of the agent beside this program, or with a warning nothing.
func agentBuild(command *cobra.Command) string {
	// The digest is the same under any preset, and classic starts even without the learned files.
	agent, err := arena.NewEngine(command.Context(), "agent", "agent --preset classic", greetingLimits)
	if err != nil {
		fmt.Fprintln(command.ErrOrStderr(), "warning: cannot tell whether the results are of this agent:", err)
		return ""
	}
	return summary.Build(agent.Checksum)
}
