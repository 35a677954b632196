package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/atomicfile"
	"darkchess/internal/base/output"
	"darkchess/internal/experiment/fit"
	"darkchess/internal/experiment/learn"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/experiment/selfplay"
	"darkchess/internal/present/figure"
)

type fitFlags struct {
	learn.Untested
	stored    []string
	from, out string
	replace   bool
}

func newFitCommand() *cobra.Command {
	var f fitFlags
	command := &cobra.Command{
		Use:   "fit",
		Short: "Fit the evaluation and the policy to samples",
		Long: `With --samples, fit the networks to files from "selfplay", and plot the learning curve
beside --out. Without, take turns at playing and fitting, and keep the samples there.`,
		Example: "  experiments fit --samples runs/samples --from internal/ai/eval/weights.bin",
		Args:    cobra.NoArgs,
		RunE: func(command *cobra.Command, _ []string) error {
			if err := errors.Join(f.Fit.Check(), f.Play.Check(), checkWorkers(f.Fit.Workers)); err != nil {
				return err
			}
			if f.Fit.KeepFaceUp && f.from == "" {
				return errors.New("--face-down needs --from: the face-up networks judge its games from their last flip on")
			}
			if err := f.checkOutputs(); err != nil {
				return err
			}
			start, err := loadStart(f.from)
			if err != nil {
				return err
			}
			if f.Fit.Seed = f.Play.Seed; f.stored != nil {
				return f.fitStored(command, start)
			}
			return f.playAndFit(command, start)
		},
	}
	flags := command.Flags()
	flags.StringArrayVar(&f.stored, "samples", nil, "a sample `file`, or a folder of them (may be repeated)")
	addFitFlags(flags, &f.Fit)
	flags.BoolVar(&f.Fit.KeepFaceUp, "face-down", false, "leave the face-up evaluation of --from as it is, and play face down")
	flags.IntVar(&f.Rounds, "rounds", 64, "without --samples: rounds of playing and fitting")
	flags.IntVar(&f.Games, "games", 600, "without --samples: games in each round")
	flags.IntVar(&f.Play.Nodes, "nodes", 300, "without --samples: positions searched for each ply")
	addSeedAndWorkers(flags, &f.Play.Seed, &f.Fit.Workers)
	flags.StringVar(&f.from, "from", "", "a weights `file` to go on from (default: random weights)")
	flags.StringVar(&f.out, "out", "runs/weights.bin", "the weights `file` to write")
	flags.BoolVar(&f.replace, "replace", false, "replace the weights that are at --out")
	for _, name := range []string{"rounds", "games", "nodes"} {
		command.MarkFlagsMutuallyExclusive("samples", name)
	}
	return command
}

func addFitFlags(flags *pflag.FlagSet, plan *fit.Plan) {
	flags.Float64Var(&plan.Epochs, "epochs", 2, "how often each position is trained on")
	flags.Float64Var(&plan.Rate, "rate", 0.003, "the largest step size; it falls to nothing")
	flags.Float64Var(&plan.Decay, "decay", 0.01, "weight decay, as a share of the step size")
	flags.Float32Var(&plan.Lambda, "lambda", 0.65, "share of a target that comes from later in the game, at each ply")
}

// loadStart returns weights of zeros if no file is named.
func loadStart(path string) (*eval.Weights, error) {
	if path == "" {
		return new(eval.Weights), nil
	}
	return eval.Load(path)
}

func (f *fitFlags) stem() string { return strings.TrimSuffix(f.out, filepath.Ext(f.out)) }

func (f *fitFlags) checkOutputs() error {
	further := []output.File{{Path: f.stem() + "-samples", Kind: output.Folder}}
	if f.stored != nil {
		further = figure.Outputs(f.stem() + "-curve")
	}
	weights := output.File{Path: f.out, Kind: output.Weights, Loss: output.Always("holds the weights of an earlier fit")}
	return output.Plan{Inputs: append([]string{f.from}, f.stored...), Outputs: append([]output.File{weights}, further...), Replace: &f.replace}.Check()
}

func (f *fitFlags) fitStored(command *cobra.Command, start *eval.Weights) error {
	paths, err := samples.List(f.stored)
	if err != nil {
		return err
	}
	var curve []fit.Point
	weights, err := fit.Run(command.Context(), start, paths, f.Fit, fit.Watcher{Warn: warner(command), Point: func(p fit.Point) {
		curve = append(curve, p)
		fmt.Fprintf(command.OutOrStdout(), "%d of %d positions: held-out loss %v\n", p.Trained, p.Total, p.HeldOut)
	}})
	if err != nil {
		return err
	}
	if err := atomicfile.Write(f.out, weights.Encode()); err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "The weights are %s, and the learning curve %s-curve.png.\n", f.out, f.stem())
	return figure.LearningCurve(curve).Save(f.stem() + "-curve")
}

func (f *fitFlags) playAndFit(command *cobra.Command, start *eval.Weights) error {
	if f.Rounds < 1 {
		return errors.New("--rounds must be positive")
	}
	if f.Window = 40; f.Fit.KeepFaceUp {
		f.Play.FaceDown = 1
	}
	f.Folder = selfplay.Folder{Path: f.stem() + "-samples", Source: selfplay.Local(f.Fit.Workers), Warn: warner(command), Progress: func(int, int) {}}
	return f.Learn(command.Context(), start, func(number int, weights *eval.Weights, end fit.Point) error {
		fmt.Fprintf(command.OutOrStdout(), "round %d of %d: held-out loss %v\n", number, f.Rounds, end.HeldOut)
		return atomicfile.Write(f.out, weights.Encode())
	})
}
