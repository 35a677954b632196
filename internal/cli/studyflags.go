package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"darkchess/internal/experiment/runspec"
	"darkchess/internal/experiment/study"
	"darkchess/internal/results/summary"
)

// studyFlags holds the flags of the commands that run studies.
type studyFlags struct {
	runFlags
	set, vary      []string
	results, plots string
	// within, unless zero, is the time for all the studies.
	within time.Duration
}

// newKindCommand completes a command that runs one kind of study, from flags
// and perhaps a file. varyHelp is empty if the kind varies no parameter.
func newKindCommand(kind summary.Kind, varyHelp string, command *cobra.Command) *cobra.Command {
	var f studyFlags
	if varyHelp != "" {
		command.Flags().StringArrayVar(&f.vary, "vary", nil, varyHelp)
	}
	f.register(command, new(study.NewSpec(kind)).Options())
	command.Args = cobra.MaximumNArgs(1)
	command.RunE = func(command *cobra.Command, files []string) error { return f.run(command, kind, files) }
	return command
}

func (f *studyFlags) register(command *cobra.Command, options []runspec.Option) {
	flags, fallback := command.Flags(), ""
	flags.StringArrayVar(&f.set, "set", nil, "fix a parameter of the agent, as `NAME=VALUE` (may be repeated)")
	f.runFlags.register(command, options)
	if f.results == "" {
		fallback = " (default: the run's)"
	}
	flags.StringVar(&f.results, "results", f.results, "the `FOLDER` for summaries"+fallback)
	flags.StringVar(&f.plots, "plots", f.plots, "the `FOLDER` for plots"+fallback)
}

// describe reads the studies of some files, or with none that of the flags. An empty kind allows any.
func (f *studyFlags) describe(command *cobra.Command, kind summary.Kind, files []string) (specs []study.Spec, err error) {
	flags, err := study.ParameterFlags(f.set, f.vary)
	if err != nil {
		return nil, err
	}
	if flags = append(f.given(command), flags...); len(files) == 0 {
		spec, err := study.Describe(runspec.Source{Kind: string(kind), Flags: flags})
		return []study.Spec{spec}, err
	}
	for _, file := range files {
		spec, err := study.ReadFile(file, flags...)
		switch {
		case err != nil:
			return nil, err
		case kind != "" && spec.Kind != kind:
			return nil, fmt.Errorf("%s has kind %q, not %q: \"%s study\" runs any kind", file, spec.Kind, kind, command.Root().Name())
		case kind == "" && command.Flags().Changed("games"):
			spec.LimitFurtherGames()
		}
		specs = append(specs, spec)
	}
	return specs, nil
}

// plan checks every study before any is opened.
func (f *studyFlags) plan(command *cobra.Command, kind summary.Kind, files []string) (studies []*study.Study, err error) {
	specs, err := f.describe(command, kind, files)
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for _, spec := range specs {
		s, err := study.New(spec)
		if err == nil && f.within > 0 {
			err = s.CheckWithin()
		}
		if err != nil {
			return nil, err
		}
		// Some file systems fold case.
		name := strings.ToLower(s.Spec().Name)
		if names[name] {
			return nil, fmt.Errorf("two studies are named %q, and one's results would replace the other's", s.Spec().Name)
		}
		names[name] = true
		studies = append(studies, s)
	}
	return studies, f.prepare(command)
}
