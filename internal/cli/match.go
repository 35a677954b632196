package cli

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/postmortem"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

type matchFlags struct {
	entrantFlags
	opponent string
	rounds   int
	summary  string
	title    string
}

func newMatchCommand() *cobra.Command {
	var f matchFlags
	f.budget = shortBudget
	command := &cobra.Command{
		Use:   "match [flags] [BOARD...]",
		Short: "Play two engines against each other, each board from both sides",
		Long: `Referee a match between two engines, by default on the ten bundled boards.
"agent" and "baseline" name the bundled engines, and may be followed by flags.
Other engines keep their own time; "cd FOLDER && COMMAND" gives one its working folder.
A command speaks MGTP, or with "file:" or "socket:" before it a mode of the 2016 platform.
With --game, that game's engine plays "mcts" on ten random openings.
The same command resumes an interrupted match.`,
		Example: `  experiments match
  experiments match --preset classic --games 200 --playouts 20000
  experiments match --opponent "cd entry && ./exec.hw2" --time 9.5s --boards my-boards/
  experiments match --game checkers --opponent "checkers --player sample"`,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar(&f.agent, "agent", "agent", "the `COMMAND` of the engine whose score is shown; also --a")
	flags.StringVar(&f.opponent, "opponent", "baseline", "the `COMMAND` of its opponent; also --b")
	flags.IntVar(&f.rounds, "rounds", 1, "play each board `N` times from both sides")
	f.register(command, "play `N` games")
	f.registerSides(command)
	command.MarkFlagsMutuallyExclusive("games", "rounds")
	flags.StringVar(&f.summary, "summary", "", "also write the results to a JSON `FILE`, for the report")
	flags.StringVar(&f.title, "title", "", "the `TEXT` that names that summary in its plot and in the report")
	return command
}

// run takes further boards as arguments, which is what --boards *.txt expands to.
func (f *matchFlags) run(command *cobra.Command, boards []string) error {
	typed := commandLine(command, boards)
	f.boards = append(f.boards, boards...)
	if err := f.check(command, 1); err != nil {
		return err
	}
	var further []output.File
	if f.summary != "" {
		further = append(further, summary.Output(f.summary, summary.KindMatch))
	}
	if err := f.checkOutputs(nil, further...); err != nil {
		return err
	}
	traits := f.variant.Traits()
	if !command.Flags().Changed("agent") {
		f.agent = traits.Engine
	}
	if !command.Flags().Changed("opponent") {
		f.opponent = traits.Baseline
	}
	engines, err := f.engines(command, 1, f.agent, f.opponent)
	if err != nil {
		return err
	}
	m := match.Match{Engines: engines, Pairing: f.pairing(engines[0].Name, engines[1].Name), Boards: f.boardSet(), Rounds: f.rounds, Pairs: f.games / 2}
	report, err := m.Play(command.Context(), f.runOptions(command))
	if err != nil || f.dryRun {
		return err
	}
	if err := report.Sheet().Print(command.OutOrStdout()); err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "The journal and the game records are in %s\n", report.Dir)
	if f.summary == "" {
		return nil
	}
	result := report.Summary(strings.TrimSuffix(filepath.Base(f.summary), filepath.Ext(f.summary)))
	result.Title, result.Command = f.title, typed
	if traits.Name == arena.DarkChess {
		if result.Match.Causes, err = postmortem.Causes(command.Context(), report.Dir); err != nil {
			return err
		}
	}
	return summary.Write(f.summary, result)
}
