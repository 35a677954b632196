// Command experiments is the harness: matches, studies, plots and the report.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/base/param"
	"darkchess/internal/base/version"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	root := newRootCommand()
	root.SetArgs(shieldPositions(os.Args[1:]))
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil && err.Error() == context.Canceled.Error() {
		err = errInterrupted // an error that says more, such as how to resume, is kept
	}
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
	root.SetFlagErrorFunc(suggestFlag)
	addGroup(root, "Play games:", newMatchCommand(), newTournamentCommand(), newWorkerCommand())
	addGroup(root, "Study the agent:", newSweepCommand(), newAblateCommand(), newPRNGCommand(),
		newSPRTCommand(), newTuneCommand(), newStudyCommand(), newPerfectCommand())
	addGroup(root, "Prepare the agent:", newSelfPlayCommand(), newFitCommand(), newLearnCommand(), newTablesCommand())
	addGroup(root, "Boards and records:", interruptible(newAnalyzeCommand()), newBoardsCommand(),
		interruptible(newPerftCommand()), interruptible(newVerifyCommand()), interruptible(newSpeedCommand()))
	addGroup(root, "Results:", newServeCommand(), newExportCommand(), interruptible(newRateCommand()), interruptible(newPostmortemCommand()), newReportCommand(), newSubmissionCommand())
	return root
}

// suggestFlag names the nearest flag to a mistyped one.
func suggestFlag(command *cobra.Command, err error) error {
	unknown, mistyped := errors.AsType[*pflag.NotExistError](err)
	if !mistyped || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return fmt.Errorf("%w: did you mean --%s?", err, param.Nearest(unknown.GetSpecifiedName(), names))
}

var errInterrupted = errors.New("interrupted")

// interruptible makes Ctrl-C end a command whose work cannot be cancelled and
// leaves nothing to clean up: the work runs aside, and is abandoned.
func interruptible(command *cobra.Command) *cobra.Command {
	work := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		done := make(chan error, 1)
		go func() { done <- work(command, args) }()
		select {
		case err := <-done:
			return err
		case <-command.Context().Done():
			return errInterrupted
		}
	}
	return command
}

func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, command := range commands {
		command.GroupID = title
		root.AddCommand(command)
	}
}
