package engine

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/mcts"
)

// Options are the settings that every engine has.
type Options struct {
	Budget protocol.Budget
	// Cancel, once it is closed, spends the budget at once.
	Cancel <-chan struct{}
	Seed   uint64
	// Rules are the draw rules. Unless RulesKnown, they are only a guess.
	Rules      cdc.Rules
	RulesKnown bool
	// Platform2016 is set if the engine plays on that platform, and not by MGTP.
	Platform2016 bool
	// Log receives a line for each ply.
	Log io.Writer
	// LogVisits adds a tree search's visits to that line.
	LogVisits bool
}

// DefaultOptions returns the options of an engine that is given no flags. Its
// guess at the rules is the set that draws later.
func DefaultOptions() Options { return Options{Seed: 1, Rules: cdc.Server2021, Log: io.Discard} }

// GeneratorParam declares the choice of random number generator.
func GeneratorParam(name *string) param.Param {
	return param.NewChoice(name, "prng", prng.Names(), "the random number generator")
}

// DeclareBudget adds the flags that suit any game. Of --time, --playouts and --iterations, the last one wins.
func (o *Options) DeclareBudget(flags *flag.FlagSet, defaultTime string) {
	flags.Func("time", "thinking `time` for each ply, such as 100ms (default "+defaultTime+")", o.setTime)
	flags.Func("playouts", "search `N` playouts, or work that takes as long, for each ply and use no clock, so that a seed repeats a game", o.setCount(&o.Budget.Playouts))
	flags.Func("iterations", "as --playouts, but a tree search runs exactly `N` iterations, whatever they cost", o.setCount(&o.Budget.Iterations))
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "the `seed` of the random numbers")
}

// Declare adds all the options' flags.
func (o *Options) Declare(flags *flag.FlagSet) {
	o.DeclareBudget(flags, "9.5s, or what the server's clock allows")
	flags.Func("rules", "the referee's draw `rules`: hw2, server2021, final2016, olympiad or ntu2025; NAME:N sets the limit of quiet plies, and NAME:N:R the repetitions too (default: be safe under the first two)", func(name string) (err error) {
		o.Rules, err = cdc.ParseRules(name)
		o.RulesKnown = true
		return err
	})
}

func (o *Options) setTime(text string) error {
	limit, err := time.ParseDuration(text)
	if err != nil || limit <= 0 {
		return errors.New("want a positive time with its unit, such as 100ms or 9.5s")
	}
	o.Budget = protocol.Budget{Time: limit}
	return nil
}

// setCount returns the flag's function for a field of the budget.
func (o *Options) setCount(field *int) func(text string) error {
	return func(text string) error {
		count, err := strconv.Atoi(text)
		if err != nil || count <= 0 {
			return errors.New("want a positive whole number")
		}
		o.Budget = protocol.Budget{}
		*field = count
		return nil
	}
}

// Choice is what an engine says of a ply.
type Choice struct {
	// Line starts with the move chosen.
	Line  []cdc.Move
	Value float64
	// Effort is names and their counts, such as "nodes 5000 depth 6".
	Effort string
}

// DeclareLogVisits adds the flag for [Options.LogVisits].
func DeclareLogVisits(flags *flag.FlagSet, on *bool) {
	p := param.NewSwitch(on, "log-visits", "add to a ply's log line how often a tree search visited each move")
	DeclareParam(flags, p, p.Set)
}

// Visits returns what [Options.LogVisits] adds to a [Choice.Effort], such as " visits b2-b3:120,c4-c5:30".
func Visits[M mcts.Move](candidates []mcts.Candidate[M], name func(M) string) string {
	var counts []string
	for _, c := range candidates {
		if c.Visits > 0 {
			counts = append(counts, fmt.Sprint(name(c.Move), ":", c.Visits))
		}
	}
	if counts == nil {
		return ""
	}
	return " visits " + strings.Join(counts, ",")
}

// Report writes a ply's line to the log.
func (o *Options) Report(choice Choice) {
	text := fmt.Sprintf("move %v value %+.3f %s pv", choice.Line[0], choice.Value, choice.Effort)
	for _, move := range choice.Line {
		text += " " + move.String()
	}
	fmt.Fprintln(o.Log, text)
}
