package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"darkchess/boards"
	"darkchess/internal/present/report"
)

func newReportCommand() *cobra.Command {
	var options report.Options
	command := &cobra.Command{
		Use:   "report",
		Short: "Draw the plots and build report.pdf from the results",
		Long: `Draw every summary in the results as PNG and SVG, and build the report from them
and from the .txt files of the prose. It plays no games. See docs/report.md.`,
		Example: `  experiments report
  experiments report --author "b00000000 姓名" --font /usr/share/fonts/truetype/wqy/wqy-microhei.ttc`,
		Args: cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			bundled, err := boards.All()
			if err != nil {
				return err
			}
			for _, board := range bundled {
				options.Bundled = append(options.Bundled, board.Position)
			}
			options.Warnings = command.ErrOrStderr()
			if err := report.Build(options); err != nil {
				return err
			}
			fmt.Fprintf(command.OutOrStdout(), "Wrote %s, and the plots in %s\n", options.Out, options.Plots)
			return nil
		},
	}
	flags := command.Flags()
	flags.StringVar(&options.Results, "results", "results", "the `FOLDER` of the summaries")
	flags.StringVar(&options.Prose, "prose", "report", "the `FOLDER` of the report's text")
	flags.StringVar(&options.Plots, "plots", "plots", "the `FOLDER` to draw the plots in")
	flags.StringVar(&options.Out, "out", "report.pdf", "the PDF `FILE` to write")
	flags.StringVar(&options.Title, "title", "", "the report's `TITLE` (default \""+report.DefaultTitle+"\")")
	flags.StringVar(&options.Author, "author", "", "the author's `NAME`")
	flags.StringVar(&options.Font, "font", "", "a .ttf, .otf or .ttc `FILE` for characters that are not built in, such as Chinese ones")
	return command
}
