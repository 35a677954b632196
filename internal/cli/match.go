package cli

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
	"darkchess/internal/experiment/match"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/experiment/postmortem"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

type matchFlags struct {
	runFlags
	spec           runspec.Run
	rounds         int
	summary, title string
}

func newMatchCommand() *cobra.Command {
	f := &matchFlags{spec: runspec.New(shortBudget), rounds: 1}
	command := &cobra.Command{
		Use:   "match [flags] [FILE.toml] [BOARD...]",
		Short: "Play two engines against each other, each board from both sides",
		Long: `Referee a match between two engines, by default on the ten bundled boards.
"agent" and "baseline" name the bundled engines, and may be followed by flags.
Other engines keep their own time; "cd FOLDER && COMMAND" gives one its working folder.
A command speaks MGTP, or with "file:" or "socket:" before it a mode of the 2016 platform.
With --game, that game's engine plays "mcts" on ten random openings.
Flags override a FILE of kind "match". The same command resumes an interrupted match.`,
		Example: `  experiments match
  experiments match --preset classic --games 200 --playouts 20000
  experiments match --opponent "cd entry && ./exec.hw2" --time 9.5s --boards my-boards/
  experiments match --game checkers --opponent "checkers --player sample"`,
		RunE: f.run,
	}
	f.register(command, slices.Concat([]runspec.Option{
		f.spec.GamesOption(2, "a match has one meeting"),
		runspec.Of(param.NewInt(&f.rounds, "rounds", 1, paired.MaxPairs, "play each board `N` times from both sides")).Excluding("games"),
	}, f.spec.Options(), f.spec.SideOptions("the `COMMAND` of the engine whose score is shown (default: the game's best, in dark chess agent)")))
	flags := command.Flags()
	flags.StringVar(&f.summary, "summary", "", "also write the results to a JSON `FILE`, for the report")
	flags.StringVar(&f.title, "title", "", "the `TEXT` that names that summary in its plot and in the report")
	return command
}

// run takes further boards as arguments, which is what --boards *.txt expands to.
func (f *matchFlags) run(command *cobra.Command, args []string) error {
	spec, typed := &f.spec, commandLine(command, args)
	source, boards, err := f.source(command, args, match.Command)
	if len(boards) > 0 {
		source.Flags = append(source.Flags, tomlfile.Entry{Key: "boards", Values: boards})
	}
	if err = cmp.Or(err, spec.Fill(f.options, source, nil), spec.Settle()); err != nil {
		return err
	}
	var further []output.File
	if f.summary != "" {
		further = append(further, summary.Output(f.summary, summary.KindMatch))
	}
	if err := cmp.Or(f.checkOutputs(spec, further...), f.prepare(command)); err != nil {
		return err
	}
	traits := spec.Variant.Traits()
	engines, err := startEntrants(command, spec, 1, cmp.Or(spec.Agent, traits.Engine), cmp.Or(spec.Opponent, traits.Baseline))
	if err != nil {
		return err
	}
	pairs := spec.Games / 2
	m := match.Match{Engines: engines, Pairing: spec.Pairing(engines[0].Name, engines[1].Name), Boards: spec.BoardSet(pairs), Rounds: f.rounds, Pairs: pairs}
	report, err := m.Play(command.Context(), f.local)
	if err != nil || f.local.DryRun {
		return err
	}
	if err := printRun(command, report.Sheet(), report.Dir); err != nil || f.summary == "" {
		return err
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
