// Command experiments is the harness: matches, studies, plots and the report.
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"darkchess/internal/version"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	err := newRootCommand().ExecuteContext(ctx)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "experiments:", err)
		os.Exit(1)
	}
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "experiments",
		Short:         "Matches, studies and the report for Chinese Dark Chess engines",
		Version:       version.Number,
		SilenceUsage:  true,
		SilenceErrors: true,
	}
	addGroup(root, "Play games:", newMatchCommand(), newTournamentCommand())
	addGroup(root, "Study the agent:", newSweepCommand(), newAblateCommand(), newPRNGCommand(),
		newSPRTCommand(), newTuneCommand(), newStudyCommand())
	addGroup(root, "Boards and records:", newAnalyzeCommand(), newBoardsCommand(), newPerftCommand(),
		newVerifyCommand(), newSpeedCommand())
	addGroup(root, "Results:", newExportCommand(), newReportCommand(), newSubmissionCommand())
	return root
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
