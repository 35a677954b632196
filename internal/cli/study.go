package cli

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/base/output"
	"darkchess/internal/experiment/study"
	"darkchess/internal/present/figure"
	"darkchess/internal/referee/journal"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/summary"
)

func newStudyCommand() *cobra.Command {
	f := studyFlags{results: "results", plots: "plots"}
	command := &cobra.Command{
		Use:   "study [flags] FILE...",
		Short: "Run study files, and write their summaries and plots",
		Long: `Check every file, say how long they will take, then run them in turn.
A flag that is given overrides every file. The same command resumes.`,
		Example: `  experiments study studies/*.toml
  experiments study --boards my-boards/ --opponent ./exec.hw2 studies/c.toml`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(command *cobra.Command, files []string) error { return f.run(command, "", files) },
	}
	f.register(command, new(study.Spec).Options())
	command.Flags().DurationVar(&f.within, "within", 0, "cut the studies, at the pace that they meet, to end in about this time")
	command.MarkFlagsMutuallyExclusive("within", "dry-run")
	return command
}

// run refuses all that it can before the first game, then runs each study.
func (f *studyFlags) run(command *cobra.Command, kind summary.Kind, files []string) (err error) {
	end := time.Now().Add(f.within)
	studies, err := f.plan(command, kind, files)
	if err != nil {
		return err
	}
	// What goes to a run's own folder can be checked only once that is open, and --fresh has cleared it.
	if err := f.checkResults(studies, func(*study.Study) string { return "" }); err != nil {
		return err
	}
	defer func() {
		for _, s := range studies {
			err = errors.Join(err, s.Close())
		}
	}()
	total, forecasts, err := f.openAll(command, studies)
	if err == nil {
		err = f.checkResults(studies, (*study.Study).Dir)
	}
	if err != nil {
		return err
	}
	if f.local.DryRun {
		if total.Duration == 0 {
			fmt.Fprintln(command.ErrOrStderr(), runner.NothingLeft)
		}
		return nil
	}
	for i, s := range studies {
		// Each study gets its share of the time that is left, so the later ones make up for the earlier.
		share := float64(forecasts[i].Duration) / float64(max(1, study.Total(forecasts[i:]...).Duration))
		if err := f.play(command, s, time.Duration(share*float64(time.Until(end)))); err != nil {
			return err
		}
	}
	return nil
}

// checkResults applies the rule for outputs to the studies' summaries and plots, given their runs' folders where those are known.
func (f *studyFlags) checkResults(studies []*study.Study, dirOf func(*study.Study) string) error {
	var (
		inputs  []string
		outputs []output.File
	)
	for _, s := range studies {
		spec, dir := s.Spec(), dirOf(s)
		inputs = slices.Concat(inputs, spec.Files(), spec.Boards)
		if dir != "" {
			outputs = append(outputs, journal.Outputs(dir)...)
		}
		if results := cmp.Or(f.results, dir); results != "" {
			outputs = append(outputs, summary.Output(filepath.Join(results, spec.Name+".json"), spec.Kind))
		}
		if plots := cmp.Or(f.plots, dir); plots != "" {
			outputs = append(outputs, figure.Outputs(filepath.Join(plots, spec.Name))...)
		}
	}
	return output.Check(inputs, outputs...)
}

// openAll says how long the studies will take, unless --within does.
func (f *studyFlags) openAll(command *cobra.Command, studies []*study.Study) (total runner.Forecast, each []runner.Forecast, err error) {
	for _, s := range studies {
		if err := f.open(command, s, len(studies) > 1); err != nil {
			return total, nil, err
		}
		forecast := s.Forecast()
		if each = append(each, forecast); forecast.Duration > 0 && f.within == 0 {
			fmt.Fprintf(command.ErrOrStderr(), "%s: up to %v.\n", s.Spec().Name, forecast)
		}
	}
	if total = study.Total(each...); len(studies) > 1 && total.Duration > 0 && f.within == 0 {
		fmt.Fprintf(command.ErrOrStderr(), "In all: up to %v.\n", total)
	}
	return total, each, nil
}

func (f *studyFlags) open(command *cobra.Command, s *study.Study, oneOfSeveral bool) error {
	spec, options := s.Spec(), f.local
	if oneOfSeveral && options.Dir != "" {
		options.Dir = filepath.Join(options.Dir, spec.Name)
	}
	engines, err := startEngines(command, &spec.Run, []string{spec.Agent, spec.Opponent}, s.FirstValues()...)
	if err != nil {
		return fmt.Errorf("%s: %w", spec.Name, err)
	}
	return s.Open(command.Context(), engines, options)
}

func (f *studyFlags) play(command *cobra.Command, s *study.Study, share time.Duration) (err error) {
	var size [][2]string
	if f.within > 0 {
		fmt.Fprintf(command.ErrOrStderr(), "%s: for about %v.\n", s.Spec().Name, max(0, share).Round(time.Second))
		if size, err = s.PlayWithin(command.Context(), share); err != nil {
			return err
		}
		size = append(size, [2]string{"timed-games", ""}) // unless the study has them
	}
	result, err := s.Run(command.Context())
	if err != nil {
		return err
	}
	result.Command = commandLine(command, s.Spec().Files(), size...)
	out := command.OutOrStdout()
	fmt.Fprintf(out, "\n%s: ", result.Name)
	if err := study.Sheet(result).Print(out); err != nil {
		return err
	}
	if err := keep(command, result, cmp.Or(f.results, s.Dir()), cmp.Or(f.plots, s.Dir())); err != nil {
		return err
	}
	fmt.Fprintf(out, "Journal: %s\n", s.Dir())
	return nil
}

// keep writes a summary and its plot into two folders, and says where they are.
func keep(command *cobra.Command, result summary.Summary, results, plots string) error {
	file, plot := filepath.Join(results, result.Name+".json"), filepath.Join(plots, result.Name)
	if err := summary.Write(file, result); err != nil {
		return err
	}
	if err := figure.Draw(result, plot); err != nil {
		return err
	}
	fmt.Fprintf(command.OutOrStdout(), "\nSummary: %s\nPlot:    %s.png, .svg and .pdf\n", file, plot)
	return nil
}
