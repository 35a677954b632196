package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"darkchess/internal/base/param"
	"darkchess/internal/base/tomlfile"
	"darkchess/internal/experiment/runspec"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/sheet"
)

// shortBudget plays the ten boards in about three minutes on two cores.
var shortBudget = protocol.Budget{Time: 150 * time.Millisecond}

// runFlags are those of a command that plays games: the options that describe its run, and where and how that is played.
type runFlags struct {
	options []runspec.Option
	local   runner.Options
	server  queueFlags
	// reprints has a sentence for each run that played nothing.
	reprints []string
}

func (f *runFlags) register(command *cobra.Command, options []runspec.Option) {
	flags := command.Flags()
	flags.SortFlags, f.options = false, options
	for _, o := range options {
		switch {
		case o.Kind == param.Switch:
			flags.Bool(o.Name, false, o.Help)
		case o.IsList:
			flags.StringArray(o.Name, nil, o.Help)
		case o.Default == "0s": // which help would show as a default
			flags.Var(&optionValue{kind: o.Kind}, o.Name, o.Help)
		default:
			flags.Var(&optionValue{o.Default, o.Kind}, o.Name, o.Help)
		}
		if o.Kind == param.Choice {
			complete(command, o.Name, o.Choices)
		}
	}
	flags.IntVar(&f.local.Workers, "workers", 0, "play `N` games at once (default: as many as have cores for their threads)")
	flags.StringVar(&f.local.Dir, "out", "", "the run's `FOLDER` (default: under runs/, named after the settings and engines)")
	flags.BoolVar(&f.local.Fresh, "fresh", false, "move an earlier run aside instead of resuming it")
	flags.BoolVar(&f.local.DryRun, "dry-run", false, "check everything and say how long it would take, but play and write nothing")
	f.server.register(command)
	command.MarkFlagsMutuallyExclusive("dry-run", "fresh")
	command.MarkFlagsMutuallyExclusive("clock", "ply-limit")
	command.PostRun = func(command *cobra.Command, _ []string) {
		for _, sentence := range f.reprints {
			fmt.Fprintln(command.ErrOrStderr(), sentence)
		}
	}
}

// optionValue keeps a flag's text for the run to check, as it does a file's.
type optionValue struct {
	text string
	kind param.Kind
}

func (v *optionValue) String() string { return v.text }

func (v *optionValue) Type() string {
	return cmp.Or(map[param.Kind]string{param.Int: "int", param.Float: "float", param.Duration: "duration"}[v.kind], "string")
}

func (v *optionValue) Set(text string) error {
	v.text = text
	return nil
}

// given returns the options that were typed, in the order of their declaration.
func (f *runFlags) given(command *cobra.Command) (entries []tomlfile.Entry) {
	for _, o := range f.options {
		if flag := command.Flags().Lookup(o.Name); flag.Changed {
			entries = append(entries, tomlfile.Entry{Key: o.Name, Values: flagValues(flag)})
		}
	}
	return entries
}

func flagValues(flag *pflag.Flag) []string {
	if list, isList := flag.Value.(pflag.SliceValue); isList {
		return list.GetSlice()
	}
	return []string{flag.Value.String()}
}

// source returns the flags, and the file if the first argument is one of some kinds. It also returns the other arguments.
func (f *runFlags) source(command *cobra.Command, args []string, kinds ...string) (source runspec.Source, rest []string, err error) {
	if len(args) > 0 && namesRunFile(args[0]) {
		source, err = runspec.ReadFile(args[0], kinds...)
		args = args[1:]
	}
	source.Flags = f.given(command)
	return source, args, err
}

// namesRunFile tells a TOML file from a board, and from a command that ends with one.
func namesRunFile(arg string) bool {
	_, missing := os.Stat(arg)
	return strings.EqualFold(filepath.Ext(arg), ".toml") && (missing == nil || !strings.Contains(arg, " "))
}

// prepare checks the flags that describe no run, and connects to any server.
func (f *runFlags) prepare(command *cobra.Command) error {
	f.local.Progress = command.ErrOrStderr()
	f.local.Reprinted = func(sentence string) { f.reprints = append(f.reprints, sentence) }
	if err := checkPositive(command.Flags()); err != nil || !command.Flags().Changed("nats") {
		return err
	}
	connection, err := f.server.connect(command)
	if err == nil {
		f.local.Remote = connection.Coordinate(f.server.ackWait)
	}
	return err
}

func checkPositive(flags *pflag.FlagSet) (err error) {
	flags.Visit(func(flag *pflag.Flag) {
		value := flag.Value.String()
		if mustBePositive.MatchString(flag.Name) && (value == "0" || value == "0s" || strings.HasPrefix(value, "-")) {
			err = errors.Join(err, fmt.Errorf("--%s is %s, but must be more than zero", flag.Name, value))
		}
	})
	return err
}

var mustBePositive = regexp.MustCompile(`^(workers|within|adjudicate-value|playouts|iterations)$`)

// printRun writes the tables of a match or a tournament, and says where its folder is.
func printRun(command *cobra.Command, tables sheet.Sheet, dir string) error {
	defer fmt.Fprintf(command.OutOrStdout(), "The journal and the game records are in %s\n", dir)
	return tables.Print(command.OutOrStdout())
}

// startEngines starts each command once, and names its engine after it. Any flags fill the placeholders of the first.
func startEngines(command *cobra.Command, run *runspec.Run, commandLines []string, flags ...string) (arena.Engines, error) {
	watch := arena.Watch{Tell: func(text string) { fmt.Fprintln(command.ErrOrStderr(), text) }}
	engines, err := arena.NewEngines(watch.Over(command.Context()), commandLines, run.Limits, flags...)
	for _, e := range engines {
		err = cmp.Or(err, e.CheckGame(run.Variant))
	}
	return engines, err
}

// startEntrants is startEngines for a match or a tournament. Of the first few, each bundled agent that names no preset gets the run's.
func startEntrants(command *cobra.Command, run *runspec.Run, first int, commandLines ...string) (arena.Engines, error) {
	engines, err := startEngines(command, run, commandLines)
	if err != nil || run.Preset == "" {
		return engines, err
	}
	withPreset := slices.Clone(commandLines)
	for i, e := range engines[:first] {
		if e.BundledName() == "agent" && e.Parameters(nil)["preset"] == "" {
			withPreset[i] = e.WithFlags("--preset", run.Preset)
		}
	}
	if slices.Equal(withPreset, commandLines) {
		return nil, fmt.Errorf("--preset is for this project's agent, when its command names no preset, and so not for %q", commandLines[0])
	}
	return startEngines(command, run, withPreset)
}
