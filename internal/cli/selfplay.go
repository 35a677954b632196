package cli

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/selfplay"
)

func newSelfPlayCommand() *cobra.Command {
	var (
		plan           selfplay.Plan
		games, workers int
		weights, out   string
		server         queueFlags
	)
	command := &cobra.Command{
		Use:   "selfplay",
		Short: "Play the search against itself, and store the games as samples to learn from",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if err := errors.Join(plan.Check(), checkWorkers(workers)); err != nil {
				return err
			}
			if plan.Weights, err = eval.Load(weights); err != nil {
				return err
			}
			source, _, err := server.selfPlaySource(command, out, workers)
			if err != nil {
				return err
			}
			began, fresh := time.Now(), 0
			folder := selfplay.Folder{Path: out, Source: source, Warn: warner(command), Progress: func(played, missing int) {
				fresh = played
				left := time.Duration(float64(time.Since(began)) * float64(missing-played) / float64(played))
				fmt.Fprintf(command.OutOrStdout(), "%d of %d games; about %v left\n", played, missing, left.Round(time.Second))
			}}
			paths, err := folder.Fill(command.Context(), plan, games)
			if err == nil {
				fmt.Fprintf(command.OutOrStdout(), "%d games in %d files in %s: %d played now, and the rest were there. Another --seed gives other games.\n", games, len(paths), out, fresh)
			}
			return err
		},
	}
	flags := command.Flags()
	addSelfPlayFlags(flags, &plan, &workers)
	flags.IntVar(&games, "games", 10_000, "games to have; those that are there already are kept")
	flags.StringVar(&weights, "weights", "", "the weights `file` that plays (default: the long-trained weights)")
	flags.StringVar(&out, "out", "runs/samples", "the `folder` of the sample files")
	server.register(command)
	return command
}

// selfPlaySource returns what plays a folder's games, and what tells the time that other machines have spent on them.
func (f *queueFlags) selfPlaySource(command *cobra.Command, folder string, workers int) (selfplay.Source, func() time.Duration, error) {
	remote := &selfplay.Remote{Folder: folder, AckWait: f.ackWait, Notify: func(text string) { fmt.Fprintln(command.ErrOrStderr(), text) }}
	if !command.Flags().Changed("nats") {
		return selfplay.Local(workers), remote.Spent, nil
	}
	var err error
	if remote.Build, err = selfplay.ThisBuild(); err == nil {
		remote.Connection, err = f.connect(command)
	}
	return remote.Play, remote.Spent, err
}

func addSelfPlayFlags(flags *pflag.FlagSet, plan *selfplay.Plan, workers *int) {
	flags.IntVar(&plan.Nodes, "nodes", 600, "positions searched for each ply")
	flags.Float64Var(&plan.FaceDown, "face-down-share", 0.35, "share of the games that start face down")
	flags.IntVar(&plan.TablePieces, "table-pieces", selfplay.MaxTablePieces, "endings of up to this many pieces are known by their tables")
	addSeedAndWorkers(flags, &plan.Seed, workers)
}

func addSeedAndWorkers(flags *pflag.FlagSet, seed *uint64, workers *int) {
	flags.Uint64Var(seed, "seed", 1, "seed of the deals and of all other chance")
	flags.IntVar(workers, "workers", runtime.NumCPU(), "threads; the result does not depend on them")
}

func checkWorkers(workers int) error {
	const most = 1024
	if workers < 1 || workers > most {
		return fmt.Errorf("--workers must be from 1 to %d", most)
	}
	return nil
}

func warner(command *cobra.Command) func(error) {
	return func(err error) { fmt.Fprintln(command.ErrOrStderr(), "warning:", err) }
}
