// Package cli holds the harness's commands, one to a file. They only parse, call and print.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/base/param"
	"darkchess/internal/base/version"
)

// Run runs the command of a tree that this process's arguments name, and ends the process if that fails.
func Run(root *cobra.Command) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	root.SetArgs(shieldPositions(os.Args[1:]))
	err := root.ExecuteContext(ctx)
	stop()
	if err != nil && err.Error() == context.Canceled.Error() {
		err = errInterrupted // an error that says more, such as how to resume, is kept
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, root.Name()+":", err)
		os.Exit(1)
	}
}

// NewRoot returns the commands of bin/experiments.
func NewRoot() *cobra.Command {
	root := newBareRoot("experiments", "Matches, studies and the report for Chinese Dark Chess engines")
	addGroup(root, "Play games:", playCommands()...)
	addGroup(root, "Study the agent:", append(studyCommands(), keepsFiles(newPerfectCommand()))...)
	addGroup(root, "Prepare the agent:", keepsFiles(newSelfPlayCommand()), keepsFiles(newFitCommand()), keepsFiles(newFitHopeCommand()),
		keepsFiles(newLearnCommand()), keepsFiles(newTablesCommand()))
	addGroup(root, "Boards and records:", interruptible(newAnalyzeCommand()), keepsFiles(newBoardsCommand()),
		interruptible(newPerftCommand()), interruptible(newVerifyCommand()), interruptible(newSpeedCommand()))
	addGroup(root, "Results:", append(resultCommands(),
		interruptible(newPostmortemCommand()), keepsFiles(newReportCommand()), keepsFiles(newSubmissionCommand()), newHomeworkCommand())...)
	return root
}

func newBareRoot(name, about string) *cobra.Command {
	root := &cobra.Command{Use: name, Short: about, Version: version.Number, SilenceUsage: true, SilenceErrors: true}
	root.SetFlagErrorFunc(suggestFlag)
	root.SetGlobalNormalizationFunc(spellOutSides)
	return root
}

// The next three groups serve any game.

func playCommands() []*cobra.Command {
	return []*cobra.Command{keepsFiles(newMatchCommand()), keepsFiles(newTournamentCommand()), newWorkerCommand()}
}

func studyCommands() []*cobra.Command {
	return []*cobra.Command{
		keepsFiles(newSweepCommand()), keepsFiles(newAblateCommand()), keepsFiles(newPRNGCommand()),
		keepsFiles(newSPRTCommand()), keepsFiles(newTuneCommand()), keepsFiles(newStudyCommand()),
	}
}

func resultCommands() []*cobra.Command {
	return []*cobra.Command{newServeCommand(), newExportCommand(), interruptible(keepsFiles(newRateCommand()))}
}

// spellOutSides reads --a as --agent and --b as --opponent, and so --b-time as --opponent-time.
func spellOutSides(_ *pflag.FlagSet, name string) pflag.NormalizedName {
	side, _, _ := strings.Cut(name, "-")
	if long, isShort := map[string]string{"a": "agent", "b": "opponent"}[side]; isShort {
		name = long + name[len(side):]
	}
	return pflag.NormalizedName(name)
}

// suggestFlag names the flag that a mistyped one is near to.
func suggestFlag(command *cobra.Command, err error) error {
	unknown, mistyped := errors.AsType[*pflag.NotExistError](err)
	if !mistyped || unknown.GetSpecifiedShortnames() != "" {
		return err
	}
	var names []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return fmt.Errorf("%w%s", err, cmp.Or(param.Suggest(unknown.GetSpecifiedName(), names, "--%s"), "; see "+command.CommandPath()+" --help"))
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
		addCompletions(command)
	}
}
