package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/experiment/study"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/results/summary"
)

// studyFlags holds the flags of the commands that run studies. Each of them
// overrides the key of the same name in a study file.
type studyFlags struct {
	playFlags
	set, vary      []string
	results, plots string
	// within, unless zero, is the time for all the studies.
	within time.Duration
}

// newKindCommand completes a command that runs one kind of study, from flags
// and perhaps a file. varyHelp is empty if the kind varies no parameter.
func newKindCommand(kind summary.Kind, varyHelp string, command *cobra.Command) *cobra.Command {
	var f studyFlags
	f.budget.Playouts = study.DefaultPlayouts
	if kind == summary.KindGenerators {
		f.budget.Time = study.DefaultTime
	}
	defaults := study.NewSpec(kind)
	if varyHelp != "" {
		command.Flags().StringArrayVar(&f.vary, "vary", nil, varyHelp)
	}
	f.register(command, defaults.Options())
	command.Args = cobra.MaximumNArgs(1)
	command.RunE = func(command *cobra.Command, files []string) (err error) {
		spec := defaults
		if len(files) > 0 {
			if spec, err = study.ReadFile(files[0]); err != nil {
				return err
			}
			if spec.Kind != kind {
				return fmt.Errorf("%s has kind %q, not %q: \"experiments study\" runs any kind", files[0], spec.Kind, kind)
			}
		}
		return f.run(command, []study.Spec{spec})
	}
	return command
}

func (f *studyFlags) register(command *cobra.Command, options []study.Option) {
	flags := command.Flags()
	for _, option := range options {
		switch {
		case option.Help == "":
		case option.Switch:
			flags.Bool(option.Name, false, option.Help)
		default:
			flags.Var(&optionValue{option.Default}, option.Name, option.Help)
		}
	}
	flags.StringArrayVar(&f.set, "set", nil, "fix a parameter of the agent, as `NAME=VALUE` (may be repeated)")
	f.playFlags.register(command)
	f.registerSides(command)
	flags.Lookup("deals").Usage = "the same as --games, counted in deals: twice `N` games, on random deals"
	command.MarkFlagsMutuallyExclusive("games", "deals")
	fallback := ""
	if f.results == "" {
		fallback = " (default: the run's)"
	}
	flags.StringVar(&f.results, "results", f.results, "the `FOLDER` for summaries"+fallback)
	flags.StringVar(&f.plots, "plots", f.plots, "the `FOLDER` for plots"+fallback)
}

// optionValue keeps a flag's text for the study to check, as it does a file's.
type optionValue struct{ text string }

func (v *optionValue) String() string { return v.text }
func (v *optionValue) Type() string   { return "value" }

func (v *optionValue) Set(text string) error {
	v.text = text
	return nil
}

// override applies the flags that were given.
func (f *studyFlags) override(flags *pflag.FlagSet, spec *study.Spec) error {
	var given [][2]string
	for _, option := range spec.Options() {
		if flags.Changed(option.Name) {
			given = append(given, [2]string{option.Name, flags.Lookup(option.Name).Value.String()})
		}
	}
	if f.deals > 0 {
		spec.Boards, given = nil, append(given, [2]string{"games", strconv.Itoa(2 * f.deals)})
	}
	if len(f.boards) > 0 {
		spec.UseBoards(f.boards)
	}
	if len(f.vary) > 0 {
		spec.VaryOnly(f.vary)
	}
	for _, flag := range given {
		if err := spec.Override(flag[0], flag[1]); err != nil {
			return err
		}
	}
	if own := f.sideBudgets[arena.A]; own != (protocol.Budget{}) {
		if err := spec.OverrideAgentBudget(own); err != nil {
			return err
		}
	}
	for _, assignment := range f.set {
		if err := spec.Fix(assignment); err != nil {
			return err
		}
	}
	return nil
}

// plan checks every study before any is opened.
func (f *studyFlags) plan(command *cobra.Command, specs []study.Spec) ([]*study.Study, error) {
	var studies []*study.Study
	names := map[string]bool{}
	for _, spec := range specs {
		if err := f.override(command.Flags(), &spec); err != nil {
			return nil, err
		}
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
	// This comes last, since it clears one of two budgets that are both given.
	return studies, f.check(command)
}
