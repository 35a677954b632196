package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/learn"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/present/figure"
)

type learnFlags struct {
	learn.Run
	from, yardstick string
	stored          []string
	budget          time.Duration
	rounds          int
	server          queueFlags
}

func newLearnCommand() *cobra.Command {
	var f learnFlags
	command := &cobra.Command{
		Use:   "learn",
		Short: "Play, fit and test in a loop, and keep the best networks",
		Long: `Each round plays the best weights against themselves, fits new ones to the last rounds'
games, and keeps them only if they beat the best, on contested deals and face down.
From nothing, the first round has its own search and fit, on one thread, and takes minutes.
The same command resumes. The folder gets best.bin, and elo.png: Elo against CPU hours.`,
		Example: "  experiments learn --from internal/ai/eval/weights.bin --within 8h",
		Args:    cobra.NoArgs,
		RunE:    func(command *cobra.Command, _ []string) error { return f.run(command) },
	}
	flags := command.Flags()
	flags.SortFlags = false
	flags.StringVar(&f.Folder, "out", "runs/learn", "the run's `folder`")
	flags.StringVar(&f.from, "from", "", "a weights `file` to start from (default: none)")
	flags.StringVar(&f.yardstick, "yardstick", "", "the weights `file` that the plot's Elo is measured against (default: the long-trained weights)")
	flags.StringArrayVar(&f.stored, "samples", nil, "a `file` or folder of earlier samples, which count as round 0 (may be repeated)")
	flags.BoolVar(&f.Replace, "replace", false, "replace a best.bin in the folder that this run did not write")
	flags.DurationVar(&f.budget, "within", 0, "stop after this long (default: never)")
	flags.IntVar(&f.rounds, "rounds", 0, "stop once the run has this many rounds (default: never)")
	flags.IntVar(&f.Games, "games", 30_000, "games of self-play in each round")
	addSelfPlayFlags(flags, &f.Play, &f.Workers)
	flags.IntVar(&f.Window, "window", 6, "rounds whose games are fitted to")
	addFitFlags(flags, &f.Fit)
	flags.IntVar(&f.TestGames, "test-games", 1000, "games of a test face up, and as many face down")
	flags.IntVar(&f.TestNodes, "test-nodes", 1000, "positions searched for each ply of those")
	f.server.register(command)
	return command
}

func (f *learnFlags) load() (err error) {
	if f.budget < 0 || f.rounds < 0 {
		return errors.New("--within and --rounds cannot be negative")
	}
	if err := errors.Join(f.Check(), checkWorkers(f.Workers)); err != nil {
		return err
	}
	if f.Start, err = loadStart(f.from); err != nil {
		return err
	}
	if f.Yardstick, err = eval.Load(f.yardstick); err != nil {
		return err
	}
	f.Earlier, err = samples.List(f.stored)
	return err
}

func (f *learnFlags) run(command *cobra.Command) (err error) {
	if err := f.load(); err != nil {
		return err
	}
	if f.Source, f.Elsewhere, err = f.server.selfPlaySource(command, f.Folder, f.Workers); err != nil {
		return err
	}
	ctx := command.Context()
	if f.budget > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, f.budget)
		defer cancel()
	}
	if f.rounds == 0 {
		f.rounds = math.MaxInt
	}
	f.Warn = warner(command)
	f.Log = func(text string) { fmt.Fprintln(command.OutOrStdout(), text) }
	plot, verdict := filepath.Join(f.Folder, "elo"), ""
	f.Inputs, f.Further = append([]string{f.from, f.yardstick}, f.Earlier...), figure.Outputs(plot)
	f.Done = func(history learn.History) error {
		if verdict = "The best weights are %s."; !slices.ContainsFunc(history.Rounds, learn.Round.Accepted) {
			verdict = "No round has been accepted yet, so %s holds the weights that the run started from."
		}
		return figure.Climb(history).Save(plot)
	}
	if err := f.Learn(ctx, f.rounds); err != nil && !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	f.Log(fmt.Sprintf(verdict+" The same command, with more --rounds if it has any, goes on.", filepath.Join(f.Folder, learn.BestFile)))
	return nil
}
