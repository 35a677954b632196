// Package engine is what the bundled engines share as programs: their flags and their
// budget for a ply, and for dark chess their log line and their start.
package engine

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"runtime"
	"strings"

	"darkchess/internal/base/param"
	"darkchess/internal/base/version"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/mgtp"
)

// Program describes an engine.
type Program struct {
	Name, About string
	// Declare adds the engine's own flags, and returns what builds its player
	// once they are parsed.
	Declare func(flags *flag.FlagSet) func(Options) (protocol.Player, error)
}

// The exit statuses.
const (
	statusOK = iota
	statusFailed
	statusUsage
)

// Main runs the engine as this process, on one thread as the course demands.
func (p Program) Main() {
	runtime.GOMAXPROCS(1)
	os.Exit(p.Run(os.Args, os.Stdin, os.Stdout, os.Stderr))
}

// Run parses a command line, with the program's name, and plays as that says: see
// [launch]. It returns the exit status.
func (p Program) Run(commandLine []string, in io.Reader, out, log io.Writer) int {
	how, args := parseLaunch(commandLine)
	options := DefaultOptions()
	options.Log = log
	flags := flag.NewFlagSet(p.Name, flag.ContinueOnError)
	flags.SetOutput(log)
	options.Declare(flags)
	DeclareLogVisits(flags, &options.LogVisits)
	flags.BoolVar(&how.fileMode, "file-mode", how.fileMode, "play one ply from board.txt to move.txt, as this program does when it is named \"search\"")
	flags.Func("protocol", "what to speak on standard input and output: `mgtp|wakasagi` (default mgtp); wakasagi brings the rules ntu2025", how.setProtocol)
	flags.Func("clock", "whether the referee's time is for each ply or for the game: `ply|game` (default: game, but under MGTP ply for about 10 s that do not run down)", how.setClock)
	newPlayer := p.Declare(flags)
	settings, unread, settingsErr := readOwnSettings(flags)
	flags.SetOutput(io.Discard) // errors of the command line are reported below
	showVersion := flags.Bool("version", false, "print the version")

	var player protocol.Player
	err := Parse(flags, args)
	switch {
	case errors.Is(err, flag.ErrHelp):
		p.printHelp(flags, out)
		return statusOK
	case err == nil && *showVersion:
		fmt.Fprintln(out, version.NamePrefix+p.Name, version.Number)
		return statusOK
	case settingsErr != nil:
		fmt.Fprintf(log, "%s: %v\n", p.Name, settingsErr)
		return statusUsage
	case err == nil:
		how.adapt(&options)
		player, err = newPlayer(options)
	}
	if err != nil {
		sources := "--help"
		if settings != "" {
			sources += " and " + settings
		}
		fmt.Fprintf(log, "%s: %v (see %s)\n", p.Name, err, sources)
		return statusUsage
	}
	server := mgtp.Server{Name: version.NamePrefix + p.Name, Version: version.Number, Rules: options.Rules, Clock: how.clock, Player: player}
	if files, ok := player.(interface{ Edition() string }); ok {
		server.Version += files.Edition()
	}
	if settings != "" {
		server.Version += version.WithSettings
		fmt.Fprintf(log, "%s: read %s\n", p.Name, settings)
	}
	for _, path := range unread {
		fmt.Fprintf(log, "%s: ignored %s, since that file comes first\n", p.Name, path)
	}
	if err := how.play(server, in, out); err != nil {
		fmt.Fprintf(log, "%s: %v\n", p.Name, err)
		return statusFailed
	}
	return statusOK
}

// Parse parses flags and nothing else.
func Parse(flags *flag.FlagSet, args []string) error {
	if err := flags.Parse(args); err != nil {
		return SuggestFlag(flags, err)
	}
	if flags.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q", flags.Arg(0))
	}
	return nil
}

// SuggestFlag adds a flag that is near to the error for a mistyped one.
func SuggestFlag(flags *flag.FlagSet, err error) error {
	unknown, mistyped := strings.CutPrefix(err.Error(), "flag provided but not defined: -")
	if !mistyped {
		return err
	}
	if fate := ExplainRemoved(unknown); fate != "" {
		return fmt.Errorf("unknown flag --%s: %s", unknown, fate)
	}
	return fmt.Errorf("unknown flag --%s%s", unknown, param.Suggest(unknown, flagNames(flags), "--%s"))
}

func flagNames(flags *flag.FlagSet) (names []string) {
	flags.VisitAll(func(f *flag.Flag) { names = append(names, f.Name) })
	return names
}

// DeclareParam adds a parameter's flag, which stores its text through set.
func DeclareParam(flags *flag.FlagSet, p param.Param, set func(text string) error) {
	flags.Func(p.Name, fmt.Sprintf("%s (%s; default %s)", p.Help, p.Range(), p), set)
}

func (p Program) printHelp(flags *flag.FlagSet, out io.Writer) {
	fmt.Fprintf(out, "%s\nIt speaks MGTP or Wakasagi on standard input and output, or the 2016 platform's socket mode to an address.\n"+
		"Flags may also stand, as NAME = VALUE, in a file beside it that has its name and .toml.\n\n"+
		"Usage: %s [flags] [ADDRESS PORT]\n\n", p.About, p.Name)
	PrintFlags(flags, out)
}

// PrintFlags lists flags with their help.
func PrintFlags(flags *flag.FlagSet, out io.Writer) {
	flags.VisitAll(func(f *flag.Flag) {
		placeholder, usage := flag.UnquoteUsage(f)
		if f.DefValue != "" && placeholder != "" {
			usage += " (default " + f.DefValue + ")"
		}
		fmt.Fprintf(out, "  %s\n      %s\n", strings.TrimSpace("--"+f.Name+" "+strings.ToUpper(placeholder)), usage)
	})
}
