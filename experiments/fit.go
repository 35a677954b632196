package main

import (
	"errors"
	"fmt"
	"runtime"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/experiment/fit"
)

func newFitCommand() *cobra.Command {
	var (
		plan      fit.Plan
		from, out string
	)
	command := &cobra.Command{
		Use:   "fit",
		Short: "Learn the evaluation's weights from self-play",
		Args:  cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) (err error) {
			if min(plan.Rounds, plan.Games, plan.Nodes, plan.Workers) < 1 || !isShare(plan.Rate) || !isShare(float64(plan.Lambda)) {
				return errors.New("--rounds, --games, --nodes and --workers must be positive, and --rate and --lambda from 0 to 1")
			}
			if plan.FaceDown && from == "" {
				return errors.New("--face-down needs --from: the face-up networks judge its games from their last flip on")
			}
			weights := fit.Untrained(plan.Seed)
			if from != "" {
				if weights, err = eval.Load(from); err != nil {
					return err
				}
			}
			began := time.Now()
			return fit.Run(command.Context(), weights, plan, func(round fit.Round) error {
				left := time.Since(began) / time.Duration(round.Number) * time.Duration(plan.Rounds-round.Number)
				fmt.Fprintf(command.OutOrStdout(), "round %d of %d: %d positions, %.0f%% draws, error %.4f; about %v left\n",
					round.Number, plan.Rounds, round.Positions, 100*round.Draws, round.Error, left.Round(time.Second))
				return atomicfile.Write(out, weights.Encode())
			})
		},
	}
	flags := command.Flags()
	flags.BoolVar(&plan.FaceDown, "face-down", false, "learn the networks for face-down pieces, given --from with face-up ones")
	flags.IntVar(&plan.Rounds, "rounds", 64, "rounds of playing and training")
	flags.IntVar(&plan.Games, "games", 600, "games in each round")
	flags.IntVar(&plan.Nodes, "nodes", 300, "positions searched for each ply")
	flags.Float64Var(&plan.Rate, "rate", 0.003, "the first step size; it falls to a twentieth")
	flags.Float32Var(&plan.Lambda, "lambda", 0.9, "share of a target that comes from later in the game, at each ply")
	flags.Uint64Var(&plan.Seed, "seed", 1, "seed of the deals, the first weights and the batches")
	flags.IntVar(&plan.Workers, "workers", runtime.NumCPU(), "threads; the result does not depend on them")
	flags.StringVar(&from, "from", "", "a weights `file` to go on from (default: random weights)")
	flags.StringVar(&out, "out", "runs/weights.bin", "the `file` to write after each round")
	return command
}

func isShare(x float64) bool { return x >= 0 && x <= 1 }
