package cli

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/cdc"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

const rulesHelp = "draw rules: hw2, server2021, final2016 or olympiad; NAME:N sets the limit of quiet plies, and NAME:N:R the repetitions too"

// shortBudget plays the ten boards in about three minutes on two cores.
var shortBudget = protocol.Budget{Time: 150 * time.Millisecond}

// playFlags holds the flags that the game-playing commands share. A command
// sets its defaults in the fields, calls register, and calls check before it
// reads them.
type playFlags struct {
	variant    arena.Variant
	boards     []string
	deals      int
	seed       uint64
	contested  bool
	sparse     bool
	faceDown   bool
	keepColors bool
	// budget is for every engine; sideBudgets override it.
	budget      protocol.Budget
	sideBudgets [2]protocol.Budget
	limits      arena.Limits
	workers     int
	out         string
	fresh       bool
	dryRun      bool
	// reprints has a sentence for each run that played nothing.
	reprints []string
	// firstValues fills the placeholders of the first engine's command.
	firstValues []string

	server queueFlags
	remote func(runner.Run) runner.Remote // nil for local play
}

func (f *playFlags) register(command *cobra.Command) {
	flags := command.Flags()
	flags.SortFlags = false
	flags.String("game", arena.DarkChess, "the game's `NAME`: "+strings.Join(arena.GameNames(), ", "))
	flags.StringArrayVar(&f.boards, "boards", nil, "a board file, or a folder of them, at `PATH` (may be repeated)")
	flags.IntVar(&f.deals, "deals", f.deals, "play `N` random deals, or openings of another game, each from both sides")
	flags.BoolVar(&f.contested, "contested", false, "deal only positions whose result is in doubt, which tell engines apart in fewer games")
	flags.BoolVar(&f.sparse, "sparse", false, "take random pieces out of each deal, which often leaves it lopsided")
	flags.BoolVar(&f.faceDown, "face-down", false, "play the whole game: every deal starts face down")
	flags.Uint64Var(&f.seed, "seed", cmp.Or(f.seed, 1), "the `N` from which deals and the engines' seeds are derived")
	flags.BoolVar(&f.keepColors, "keep-colors", false, "alternate the first mover instead of swapping colours")
	flags.DurationVar(&f.budget.Time, "time", f.budget.Time, "time a ply for bundled engines, such as 100ms")
	flags.IntVar(&f.budget.Playouts, "playouts", f.budget.Playouts, "`N` playouts a ply for bundled engines, with no clock: repeatable")
	flags.IntVar(&f.budget.Iterations, "iterations", 0, "as --playouts, but exactly `N` iterations of a tree search, whatever they cost")
	flags.String("rules", cdc.HW2.String(), rulesHelp)
	flags.DurationVar(&f.limits.Ply, "ply-limit", arena.DefaultPlyLimit, "a slower reply forfeits the game; another --game has its own default")
	flags.DurationVar(&f.limits.Clock, "clock", 0, "each side's time for a whole game, such as 900s, in place of --ply-limit")
	flags.DurationVar(&f.limits.Startup, "startup-limit", arena.DefaultStartupLimit, "time for an engine to get ready")
	flags.Bool("adjudicate", false, "end a game once both engines' values call it hopeless")
	flags.Float64Var(&f.limits.Adjudicate, "adjudicate-value", 0, fmt.Sprint("--adjudicate at this `VALUE`, up to 1, and not at ", arena.DefaultAdjudication))
	flags.BoolVar(&f.limits.Forgive, "forgive", false, "start an engine again after its first foul or crash in a game, as the judges of 2016 allowed")
	flags.IntVar(&f.workers, "workers", 0, "play `N` games at once (default: as many as have cores for their threads)")
	flags.StringVar(&f.out, "out", "", "the run's `FOLDER` (default: under runs/, named after the settings and engines)")
	flags.BoolVar(&f.fresh, "fresh", false, "move an earlier run aside instead of resuming it")
	flags.BoolVar(&f.dryRun, "dry-run", false, "check everything and say how long it would take, but play and write nothing")
	f.server.register(command)
	command.PostRun = func(command *cobra.Command, _ []string) {
		for _, sentence := range f.reprints {
			fmt.Fprintln(command.ErrOrStderr(), sentence)
		}
	}
	command.MarkFlagsMutuallyExclusive("dry-run", "fresh")
	command.MarkFlagsMutuallyExclusive("boards", "deals")
	command.MarkFlagsMutuallyExclusive("time", "playouts", "iterations")
	command.MarkFlagsMutuallyExclusive("clock", "ply-limit")
}

// registerSides adds --agent-time, --opponent-playouts and so on: a budget for one side alone.
func (f *playFlags) registerSides(command *cobra.Command) {
	for side, name := range []string{arena.A: "agent", arena.B: "opponent"} {
		budget := &f.sideBudgets[side]
		command.Flags().DurationVar(&budget.Time, name+"-time", 0, "--time for the "+name+" alone")
		command.Flags().IntVar(&budget.Playouts, name+"-playouts", 0, "--playouts `N` for the "+name+" alone")
		command.Flags().IntVar(&budget.Iterations, name+"-iterations", 0, "--iterations `N` for the "+name+" alone")
		command.MarkFlagsMutuallyExclusive(name+"-time", name+"-playouts", name+"-iterations")
	}
}

// check refuses bad values, drops each default that a given flag replaces, and
// connects to any server.
func (f *playFlags) check(command *cobra.Command) (err error) {
	flags := command.Flags()
	if err := checkPositive(flags); err != nil {
		return err
	}
	if flags.Changed("time") || flags.Changed("playouts") || flags.Changed("iterations") || flags.Changed("clock") {
		if !flags.Changed("time") {
			f.budget.Time = 0
		}
		if !flags.Changed("playouts") {
			f.budget.Playouts = 0
		}
	}
	for _, budget := range []protocol.Budget{{Time: f.budget.Time}, {Playouts: f.budget.Playouts, Iterations: f.budget.Iterations}, f.sideBudgets[arena.A], f.sideBudgets[arena.B]} {
		if err := budget.Check(); err != nil {
			return err
		}
	}
	if flags.Changed("boards") {
		f.deals = 0
	}
	if err := f.checkGame(flags); err != nil || !flags.Changed("nats") {
		return err
	}
	connection, err := f.server.connect(command)
	if err == nil {
		f.remote = connection.Coordinate(f.server.ackWait)
	}
	return err
}

func (f *playFlags) checkGame(flags *pflag.FlagSet) error {
	rules, err := cdc.ParseRules(flags.Lookup("rules").Value.String())
	if err != nil {
		return err
	}
	if f.variant, err = arena.ChooseVariant(flags.Lookup("game").Value.String(), rules); err != nil {
		return err
	}
	if !flags.Changed("ply-limit") {
		f.limits.Ply = f.variant.Traits().PlyLimit
	}
	if on, _ := flags.GetBool("adjudicate"); on {
		f.limits.Adjudicate = cmp.Or(f.limits.Adjudicate, arena.DefaultAdjudication)
	}
	return f.pairing("", "").Check()
}

func checkPositive(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if mustBePositive.MatchString(flag.Name) && (value == "0" || value == "0s" || value[0] == '-') {
			err = errors.Join(err, fmt.Errorf("--%s is %s, but must be more than zero", flag.Name, value))
		}
	})
	return err
}

var mustBePositive = regexp.MustCompile(`^(deals|workers|within|clock|ply-limit|startup-limit|adjudicate-value|(\w+-)?(time|playouts|iterations))$`)

func (f *playFlags) boardSet() paired.BoardSet {
	set := paired.BoardSet{Variant: f.variant, Paths: f.boards, Deals: f.deals, Seed: f.seed, Contested: f.contested, Sparse: f.sparse, FaceDown: f.faceDown}
	if set.Deals == 0 && len(f.boards) == 0 {
		if set.Deals = f.variant.Traits().UsualDeals; f.faceDown || f.contested {
			set.Deals = summary.MatchGames / 2
		}
	}
	return set
}

func (f *playFlags) budgetOf(side arena.Side) protocol.Budget {
	return cmp.Or(f.sideBudgets[side], f.budget)
}

// pairing sets two named engines against each other.
func (f *playFlags) pairing(a, b string) paired.Pairing {
	return paired.Pairing{
		Players: [2]arena.Player{{Engine: a, Budget: f.budgetOf(arena.A)}, {Engine: b, Budget: f.budgetOf(arena.B)}},
		Variant: f.variant, Limits: f.limits, Seed: f.seed, KeepColors: f.keepColors,
	}
}

func (f *playFlags) runOptions(command *cobra.Command) runner.Options {
	return runner.Options{
		Dir: f.out, Fresh: f.fresh, DryRun: f.dryRun, Workers: f.workers, Progress: command.ErrOrStderr(), Remote: f.remote,
		Reprinted: func(sentence string) { f.reprints = append(f.reprints, sentence) },
	}
}

// engines starts each command once, and names its engine after it.
func (f *playFlags) engines(command *cobra.Command, commandLines ...string) (arena.Engines, error) {
	watch := arena.Watch{Tell: func(text string) { fmt.Fprintln(command.ErrOrStderr(), text) }}
	engines, err := arena.NewEngines(watch.Over(command.Context()), commandLines, f.limits, f.firstValues...)
	for _, e := range engines {
		err = cmp.Or(err, e.CheckGame(f.variant))
	}
	return engines, err
}
