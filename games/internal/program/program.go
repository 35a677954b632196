// Package program is what the side games' engines share as programs: their flags,
// the wire protocol, a game in the terminal, and answering a file line by line.
package program

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"darkchess/games"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/base/printable"
	"darkchess/internal/base/version"
	"darkchess/internal/protocol/engine"
)

// Streams are a program's standard streams.
type Streams struct {
	In       io.Reader
	Out, Log io.Writer
}

// Command is one way to run a program. The one with no name runs if none is named.
type Command struct {
	Name, Arguments, About string
	// Declare adds the command's flags, and returns what runs it once they are parsed.
	Declare func(flags *flag.FlagSet) Action
}

// Action runs a command on the arguments that are no flags.
type Action func(args []string, streams Streams) error

// Program is an engine's binary.
type Program struct {
	Name, About string
	Commands    []Command
}

// Main runs the program as this process, on one thread.
func (p Program) Main() { p.MainWith(os.Args[1:]) }

// MainWith is [Program.Main] for only some of the process's arguments.
func (p Program) MainWith(args []string) {
	runtime.GOMAXPROCS(1)
	os.Exit(p.Run(args, Streams{os.Stdin, os.Stdout, os.Stderr}))
}

// Run returns the exit status: 1 for a failure, and 2 for a wrong command line.
func (p Program) Run(args []string, streams Streams) int {
	command := p.Commands[0]
	if len(args) > 0 && !strings.HasPrefix(args[0], "-") {
		at := slices.IndexFunc(p.Commands, func(c Command) bool { return c.Name == args[0] })
		if at < 0 {
			fmt.Fprintf(streams.Log, "%s: unknown command %q (see --help)\n", p.Name, args[0])
			return 2
		}
		command, args = p.Commands[at], args[1:]
	}
	flags := flag.NewFlagSet(p.Name, flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	showVersion := flags.Bool("version", false, "print the version")
	run := command.Declare(flags)
	args, err := parse(flags, args)
	if err == nil && command.Arguments == "" && len(args) > 0 {
		err = fmt.Errorf("unexpected argument %q", args[0])
	}
	switch {
	case errors.Is(err, flag.ErrHelp):
		p.printHelp(command, flags, streams.Out)
	case err != nil:
		fmt.Fprintf(streams.Log, "%s: %v (see --help)\n", p.Name, err)
		return 2
	case *showVersion:
		fmt.Fprintln(streams.Out, Identity(p.Name), version.Number)
	default:
		err = run(args, streams)
		if err != nil {
			for line := range strings.SplitSeq(err.Error(), "\n") {
				fmt.Fprintf(streams.Log, "%s: %s\n", p.Name, printable.Text(line))
			}
			return 1
		}
	}
	return 0
}

// Identity is the name by which the referee knows a bundled engine.
func Identity(program string) string { return version.NamePrefix + program }

// parse takes flags on either side of the other arguments, and returns those.
func parse(flags *flag.FlagSet, args []string) (others []string, err error) {
	for {
		if err := flags.Parse(args); err != nil {
			return nil, engine.SuggestFlag(flags, err)
		}
		if flags.NArg() == 0 {
			return others, nil
		}
		others, args = append(others, flags.Arg(0)), flags.Args()[1:]
	}
}

func (p Program) printHelp(shown Command, flags *flag.FlagSet, out io.Writer) {
	fmt.Fprintf(out, "%s\n\nUsage:\n", p.About)
	for _, c := range p.Commands {
		fmt.Fprintf(out, "  %s\n      %s\n", strings.Join(strings.Fields(p.Name+" "+c.Name+" [flags] "+c.Arguments), " "), c.About)
	}
	fmt.Fprintf(out, "\nFlags of %s:\n", cmp.Or(shown.Name, p.Name))
	engine.PrintFlags(flags, out)
}

// Engine is what the commands that play need of a program.
type Engine struct {
	Name  string
	Games []*games.Game
	// Declare adds the engine's own flags, and returns what builds its player once they are parsed.
	Declare func(flags *flag.FlagSet) func(seed uint64, log io.Writer) sideplayer.Player
}

// Options are the flags of every command that plays.
type Options struct {
	engine.Options
	newPlayer func(seed uint64, log io.Writer) sideplayer.Player
}

// DeclareOptions adds a budget, a seed and the engine's own flags.
func (e Engine) DeclareOptions(flags *flag.FlagSet) *Options {
	o := &Options{Options: engine.DefaultOptions(), newPlayer: e.Declare(flags)}
	o.DeclareBudget(flags, "what the referee allows, or 1s in the terminal")
	return o
}

// NewPlayer returns the player that the parsed flags ask for.
func (o *Options) NewPlayer(log io.Writer) sideplayer.Player { return o.newPlayer(o.Seed, log) }

// GameNames lists the engine's games.
func (e Engine) GameNames(separator string) string {
	var names []string
	for _, game := range e.Games {
		names = append(names, game.Name)
	}
	return strings.Join(names, separator)
}

func (e Engine) find(name string) (*games.Game, error) {
	if at := slices.IndexFunc(e.Games, func(g *games.Game) bool { return g.Name == name }); at >= 0 {
		return e.Games[at], nil
	}
	return nil, fmt.Errorf("%s plays %s, not %.40q", e.Name, e.GameNames(" or "), name)
}
