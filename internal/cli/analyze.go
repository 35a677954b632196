package cli

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/cdc"
	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/games/starts"
	"darkchess/internal/ai/player"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/base/printable"
	"darkchess/internal/base/prng"
	"darkchess/internal/base/textfile"
	"darkchess/internal/chess/record"
	"darkchess/internal/present/treeview"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/internal/referee/arena"
)

// analysis is the analyze command's flags.
type analysis struct {
	options  engine.Options
	settings func() (player.Settings, error)
	// side has the settings for a side game.
	side         uniform.Settings
	game, format string
	ply, levels  int
}

func newAnalyzeCommand() *cobra.Command {
	a := analysis{options: engine.DefaultOptions(), side: catalog.Search()}
	a.options.Budget.Time = time.Second
	agentFlags := flag.NewFlagSet("agent", flag.ContinueOnError)
	if catalog.Replaced() {
		a.options.DeclareBudget(agentFlags, "")
		for _, p := range a.side.Params() {
			engine.DeclareParam(agentFlags, p, p.Set)
		}
	} else {
		a.options.Declare(agentFlags)
		a.settings = player.DeclareFlags(agentFlags, player.DefaultPreset)
	}
	agentFlags.Lookup("time").Usage = "thinking `time` (default 1s)"

	command := &cobra.Command{
		Use:   "analyze [flags] FILE|POSITION|-",
		Short: "Show the tree search's view of each move in a position",
		Long: `Show the tree search's view of each move in a board, or at the end of a record. Give a file,
a position on one line, or "-" for standard input. Values run from -1 to 1, for the side that
makes the move. All flags but --ply, --game, --levels and --format are the agent's.`,
		Example: `  experiments analyze boards/01.txt
  experiments analyze --ply 12 runs/my-match/records/0001a.txt
  experiments analyze ----/--m-/----/----/----/----/----/GG-- r
  experiments analyze --iterations 500 --levels 3 --format json boards/01.txt
  experiments analyze --game connect4 --iterations 200 --levels 2 --format dot start | dot -Tsvg >tree.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: a.run,
	}
	flags := command.Flags()
	if !catalog.Replaced() {
		flags.IntVar(&a.ply, "ply", 0, "analyze the position before ply `N` of a record, counted from 1 as postmortem does")
	}
	flags.StringVar(&a.game, "game", arena.GameNames()[0], "the game's `NAME`: "+strings.Join(arena.GameNames(), ", "))
	flags.IntVar(&a.levels, "levels", 1, "show `N` levels of the tree: 1 is the moves, 2 adds the replies")
	flags.StringVar(&a.format, "format", "table", "the `FORMAT`: table, json, or dot for Graphviz")
	flags.AddGoFlagSet(agentFlags)
	return command
}

func (a *analysis) run(command *cobra.Command, args []string) error {
	switch _, err := arena.ChooseVariant(a.game, cdc.HW2); {
	case err != nil:
		return err
	case a.levels < 1:
		return fmt.Errorf("--levels cannot be %d: want 1 or more", a.levels)
	case !slices.Contains([]string{"table", "json", "dot"}, a.format):
		return fmt.Errorf("--format cannot be %q: want table, json or dot", a.format)
	}
	search := a.searchSideGame
	if a.options.Log = command.ErrOrStderr(); a.game == arena.DarkChess {
		search = a.searchDarkChess
	}
	found, heading, err := search(command, args)
	switch found.Game = a.game; {
	case err != nil:
		return err
	case a.format == "json":
		return treeview.WriteJSON(command.OutOrStdout(), found)
	case a.format == "dot":
		return treeview.WriteDot(command.OutOrStdout(), found.Root)
	}
	return printAnalysis(command.OutOrStdout(), heading, found)
}

func (a *analysis) searchDarkChess(command *cobra.Command, args []string) (found treeview.Search, heading string, err error) {
	settings, err := a.settings()
	if err != nil {
		return found, "", err
	}
	name, read, err := readRecordOrPosition(command, args, a.options.Rules)
	if err != nil {
		return found, "", err
	}
	game := read.Game
	note, err := rewind(command, name, game, a.ply)
	if err != nil {
		return found, "", err
	}
	a.options.RulesKnown = a.options.RulesKnown || read.NamesRules
	if settings.Algorithm == player.NegaScout {
		return found, "", errors.New("analyze shows the tree search, since NegaScout values only its best move")
	}
	agent, err := player.New(settings, a.options)
	if err != nil {
		return found, "", err
	}
	result, err := agent.Analyze(game, protocol.Allowance{})
	if err == nil {
		found, err = treeview.OfDarkChess(game.Position(), result, a.levels)
	}
	return found, record.Diagram(game.Position()) + "\n" + note, err
}

// takeAgentsFlags gives a side game's search those of the agent's parameters that were typed.
func (a *analysis) takeAgentsFlags(command *cobra.Command) error {
	given, err := a.settings()
	command.Flags().Visit(func(f *pflag.Flag) {
		if p, unknown := a.side.Params().Lookup(f.Name); unknown == nil {
			own, _ := given.Params().Lookup(f.Name) // the agent has them all
			err = errors.Join(err, p.Set(own.String()))
		} else if !slices.Contains([]string{"game", "levels", "format", "time", "playouts", "iterations", "seed"}, f.Name) {
			err = errors.Join(err, fmt.Errorf("--%s is for dark chess, not %s", f.Name, a.game))
		}
	})
	return err
}

// searchSideGame searches as the mcts engine does. The seed decides an outcome of chance that is due.
func (a *analysis) searchSideGame(command *cobra.Command, args []string) (found treeview.Search, heading string, err error) {
	if !catalog.Replaced() {
		if err := a.takeAgentsFlags(command); err != nil {
			return found, "", err
		}
	}
	game := catalog.Find(a.game)
	state, err := sideGameToAnalyze(game, command.InOrStdin(), args)
	if err != nil {
		return found, "", err
	}
	if games.AwaitsChance(state) {
		outcome := games.RandomMove(state, prng.Seeded(prng.Derive(a.options.Seed, 0)))
		heading = fmt.Sprintf("chance, drawn by --seed: %s\n", state.MoveText(outcome))
		if state.Play(outcome); state.Result().Over() {
			return found, "", fmt.Errorf("the outcome of chance that --seed draws ends the game (%s)", state.Result().Ending)
		}
	}
	search := uniform.New[games.Move, games.Result](a.side, a.options.Seed)
	result := search.Run(state, game.MoveSpace, a.options.Budget)
	found, err = treeview.OfSideGame(state, result, search.Root(), a.levels)
	return found, heading + state.Diagram() + "\n", err
}

func sideGameToAnalyze(game *games.Game, in io.Reader, args []string) (games.State, error) {
	position := strings.Join(args, " ")
	if _, err := os.Stat(position); err == nil {
		read, err := starts.Read(game, position)
		if err != nil {
			return nil, err
		}
		if len(read) > 1 {
			return nil, fmt.Errorf("%s has %d positions, and analyze takes one", position, len(read))
		}
		return read[0].State, nil
	}
	if position == "-" {
		text, err := textfile.Read("standard input", in, 1)
		if err != nil {
			return nil, err
		}
		position = text
	}
	state, err := starts.Parse(game, strings.TrimSpace(position))
	switch {
	case err != nil:
		return nil, fmt.Errorf("%.80q is no file, and no position of %s: %w", position, game.Name, err)
	case state.Result().Over():
		return nil, fmt.Errorf("the game is over (%s)", state.Result().Ending)
	}
	return state, nil
}

// rewind takes a record back to before --ply, and then notes what was played there.
func rewind(command *cobra.Command, name string, game *cdc.Game, ply int) (note string, err error) {
	if !command.Flags().Changed("ply") {
		if err = checkOpen(name, game); err != nil && game.Len() > 0 {
			err = fmt.Errorf("%w; choose a position with --ply 1 to %d", err, game.Len())
		}
		return "", err
	}
	switch {
	case game.Len() == 0:
		return "", fmt.Errorf("--ply needs a record, and %s has no plies", name)
	case ply < 1 || ply > game.Len():
		return "", fmt.Errorf("--ply cannot be %d: %s has plies 1 to %d", ply, name, game.Len())
	}
	note = fmt.Sprintf("played at ply %d: %v\n", ply, game.Ply(ply-1))
	for game.Len() >= ply {
		game.Undo()
	}
	return note, nil
}

// checkOpen refuses a game whose side to move has no move.
func checkOpen(name string, game *cdc.Game) error {
	if position := game.Position(); !position.CanMove() {
		return fmt.Errorf("%s: the game is over: %v has no legal move", name, position.Turn())
	}
	return nil
}

func printAnalysis(out io.Writer, heading string, found treeview.Search) error {
	work := printable.Count(found.Playouts, "playout")
	if found.Playouts == 0 {
		work = printable.Count(found.Positions, "evaluated position")
	}
	fmt.Fprintf(out, "%s%s, %s, %s\nprincipal line: %v\n\n", heading, printable.Count(found.Iterations, "iteration"), work, printable.Count(found.Nodes, "node"), found.Line)
	return treeview.WriteTable(out, found.Root)
}
