package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/games/connect4"
	"darkchess/internal/experiment/tournament"
)

type tournamentFlags struct {
	entrantFlags
	opponents []string
	plan      tournament.Plan
}

func newTournamentCommand() *cobra.Command {
	var f tournamentFlags
	f.budget = shortBudget
	command := &cobra.Command{
		Use:   "tournament [flags] COMMAND COMMAND...",
		Short: "Play a round robin, a gauntlet, a Swiss or a double elimination",
		Long: `Referee a tournament between engines, one command an argument. In a gauntlet the first
meets each of the others. The same command resumes an interrupted tournament.`,
		Example: `  experiments tournament agent "agent --preset classic" baseline
  experiments tournament --format gauntlet --deals 50 ./exec.hw2 agent baseline
  experiments tournament --format swiss --rounds 6 entries/*/exec.hw2
  experiments tournament --format swiss --face-down --rules final2016 --clock 900s \
    socket:agent file:a/search socket:b/search file:c/search
  experiments tournament --game connect4 --format double-elimination connect4 mcts ./yours`,
		RunE: f.run,
	}
	flags := command.Flags()
	flags.StringVar((*string)(&f.plan.Format), "format", string(tournament.RoundRobin), "`NAME`: "+strings.Join(tournament.Formats(), ", "))
	flags.IntVar(&f.plan.Pairs, "pairs", 0, "`N` boards a meeting, each from both sides (default: all; in a Swiss, 1)")
	flags.IntVar(&f.plan.Rounds, "rounds", 0, "`N` Swiss rounds (default: 6, or as many as the field allows)")
	flags.IntVar(&f.plan.BestOf, "best-of", 0, "`N` games an elimination match before the final: 1 or 3 (default 3)")
	flags.StringVar(&f.agent, "agent", "", "the `COMMAND` of the first engine, before the arguments; also --a")
	flags.StringArrayVar(&f.opponents, "opponent", nil, "the `COMMAND` of a further engine, after them (may be repeated); also --b")
	f.register(command, "play `N` games a meeting")
	command.MarkFlagsMutuallyExclusive("games", "pairs")
	complete(command, "format", tournament.Formats())
	return command
}

func (f *tournamentFlags) run(command *cobra.Command, commandLines []string) error {
	takePreset := len(commandLines) + len(f.opponents)
	if commandLines = append(commandLines, f.opponents...); command.Flags().Changed("agent") {
		commandLines, takePreset = slices.Insert(commandLines, 0, f.agent), 1
	}
	if len(commandLines) < 2 {
		return fmt.Errorf("a tournament needs the commands of at least 2 engines, not %d", len(commandLines))
	}
	rounds := 1
	if f.plan.Format == tournament.Swiss {
		rounds = cmp.Or(max(0, f.plan.Rounds), tournament.DefaultSwissRounds)
	}
	if err := f.check(command, rounds); err != nil {
		return err
	}
	if err := f.checkOutputs(nil); err != nil {
		return err
	}
	f.plan.Pairs = cmp.Or(f.plan.Pairs, f.games/2)
	for name, length := range map[string]int{"pairs": f.plan.Pairs, "rounds": f.plan.Rounds, "best-of": f.plan.BestOf} {
		if length == 0 && command.Flags().Changed(name) { // the plan would take it for "default"
			return fmt.Errorf("--%s cannot be zero", name)
		}
	}
	engines, err := f.engines(command, takePreset, commandLines...)
	if err != nil {
		return err
	}
	t := tournament.Tournament{Plan: f.plan, Engines: engines, Boards: f.boardSet(), Conditions: f.pairing("", "")}
	if f.variant.Traits().Name == connect4.Game().Name && f.plan.Format == tournament.DoubleElimination {
		followContest(command, &t)
	}
	report, err := t.Play(command.Context(), f.runOptions(command))
	if err != nil || f.dryRun {
		return err
	}
	if err := report.Sheet().Print(command.OutOrStdout()); err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "The journal and the game records are in %s\n", report.Dir)
	return nil
}

// followContest applies the rules of the Connect 4 contest: games from the empty board, all
// the time that the limit allows, and a warning for the first overrun in a match.
func followContest(command *cobra.Command, t *tournament.Tournament) {
	flags := command.Flags()
	if !flags.Changed("deals") {
		t.Boards.Deals = 0
	}
	if !flags.Changed("time") {
		t.Conditions.Players[0].Budget.Time = 0
	}
	t.Plan.Warnings = !flags.Changed("clock")
}
