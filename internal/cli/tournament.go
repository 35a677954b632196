package cli

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/games/connect4"
	"darkchess/internal/base/param"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/experiment/tournament"
	"darkchess/internal/protocol"
)

type tournamentFlags struct {
	runFlags
	spec      runspec.Run
	opponents []string
	plan      tournament.Plan
}

func newTournamentCommand() *cobra.Command {
	f := &tournamentFlags{spec: runspec.New(shortBudget), plan: tournament.Plan{Format: tournament.RoundRobin}}
	command := &cobra.Command{
		Use:   "tournament [flags] [FILE.toml] COMMAND COMMAND...",
		Short: "Play a round robin, a gauntlet, a Swiss or a double elimination",
		Long: `Referee a tournament between engines, one command an argument. In a gauntlet the first
meets each of the others. Flags override a FILE, whose kind is the format.
The same command resumes an interrupted tournament.`,
		Example: `  experiments tournament agent "agent --preset classic" baseline
  experiments tournament --format gauntlet --deals 50 ./exec.hw2 agent baseline
  experiments tournament --format swiss --rounds 6 entries/*/exec.hw2
  experiments tournament --format swiss --face-down --rules final2016 --clock 900s \
    socket:agent file:a/search socket:b/search file:c/search
  experiments tournament --game connect4 --format double-elimination connect4 mcts ./yours`,
		RunE: f.run,
	}
	of, formats := runspec.Of, tournament.Formats()
	f.register(command, append([]runspec.Option{
		of(param.NewChoice((*string)(&f.plan.Format), "format", formats, "`NAME`: "+strings.Join(formats, ", "))),
		f.spec.GamesOption(2, "--format says who meets"),
		of(param.NewInt(&f.plan.Pairs, "pairs", 1, paired.MaxPairs, "`N` boards a meeting, each from both sides (default: all; in a Swiss, 1)")).Excluding("games"),
		of(param.NewInt(&f.plan.Rounds, "rounds", 1, paired.MaxPairs, "`N` Swiss rounds (default: 6, or as many as the field allows)")),
		of(param.NewInt(&f.plan.BestOf, "best-of", 1, 3, "`N` games an elimination match before the final: 1 or 3 (default 3)")),
		runspec.Command(&f.spec.Agent, "agent", "the `COMMAND` of the first engine, before the arguments; also --a"),
		runspec.List(&f.opponents, "opponent", "the `COMMAND` of a further engine, after them; also --b"),
	}, f.spec.Options()...))
	return command
}

// describe reads the run, and returns the engines' commands.
func (f *tournamentFlags) describe(command *cobra.Command, args []string) ([]string, error) {
	// A file's kind is the tournament's format, since its own key of that name is its version.
	source, commandLines, err := f.source(command, args, tournament.Formats()...)
	f.plan.Format = cmp.Or(tournament.Format(source.Kind), f.plan.Format)
	if err = cmp.Or(err, f.spec.Fill(f.options, source, nil)); err != nil {
		return nil, err
	}
	if commandLines = append(commandLines, f.opponents...); f.spec.Agent != "" {
		commandLines = slices.Insert(commandLines, 0, f.spec.Agent)
	}
	if len(commandLines) < 2 {
		return nil, fmt.Errorf("a tournament needs the commands of at least 2 engines, not %d", len(commandLines))
	}
	if f.plan.Pairs = cmp.Or(f.plan.Pairs, f.spec.Games/2); f.isContest() {
		f.spec.DefaultBudget, f.plan.Warnings = protocol.Budget{}, f.spec.Limits.Clock == 0
	}
	return commandLines, f.spec.Settle()
}

// isContest says that the rules of the Connect 4 contest apply: games from the empty board, all
// the time that the limit allows, and a warning for the first overrun in a match.
func (f *tournamentFlags) isContest() bool {
	return f.spec.Game == connect4.Game().Name && f.plan.Format == tournament.DoubleElimination
}

func (f *tournamentFlags) run(command *cobra.Command, args []string) error {
	commandLines, err := f.describe(command, args)
	if err != nil {
		return err
	}
	spec, takePreset, rounds := &f.spec, len(commandLines), 1
	if err := cmp.Or(f.checkOutputs(spec), f.prepare(command)); err != nil {
		return err
	}
	if spec.Agent != "" {
		takePreset = 1
	}
	engines, err := startEntrants(command, spec, takePreset, commandLines...)
	if err != nil {
		return err
	}
	if f.plan.Format == tournament.Swiss { // each round has deals of its own
		rounds = cmp.Or(f.plan.Rounds, tournament.DefaultSwissRounds)
	}
	t := tournament.Tournament{Plan: f.plan, Engines: engines, Boards: spec.BoardSet(spec.Games / 2 * rounds), Conditions: spec.Pairing("", "")}
	if f.isContest() {
		t.Boards.Deals = spec.Deals
	}
	report, err := t.Play(command.Context(), f.local)
	if err != nil || f.local.DryRun {
		return err
	}
	return printRun(command, report.Sheet(), report.Dir)
}
