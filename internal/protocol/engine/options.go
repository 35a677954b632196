package engine

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"strconv"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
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
}

// DefaultOptions returns the options of an engine that is given no flags. Its
// guess at the rules is the set that draws later.
func DefaultOptions() Options { return Options{Seed: 1, Rules: cdc.Server2021, Log: io.Discard} }

// GeneratorParam declares the choice of random number generator.
func GeneratorParam(name *string) param.Param {
	return param.NewChoice(name, "prng", prng.Names(), "the random number generator")
}

// DeclareBudget adds the flags that suit any game. Of --time and --playouts, the later one wins.
func (o *Options) DeclareBudget(flags *flag.FlagSet, defaultTime string) {
	flags.Func("time", "thinking `time` for each ply, such as 100ms (default "+defaultTime+")", o.setTime)
	flags.Func("playouts", "search `N` playouts, or work that takes as long, for each ply and use no clock, so that a seed repeats a game", o.setPlayouts)
	flags.Uint64Var(&o.Seed, "seed", o.Seed, "the `seed` of the random numbers")
}

// Declare adds all the options' flags.
func (o *Options) Declare(flags *flag.FlagSet) {
	o.DeclareBudget(flags, "9.5s, or what the server's clock allows")
	flags.Func("rules", "the referee's draw `rules`: hw2, server2021, final2016 or olympiad; NAME:N sets the limit of quiet plies, and NAME:N:R the repetitions too (default: be safe under the first two)", func(name string) (err error) {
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

func (o *Options) setPlayouts(text string) error {
	playouts, err := strconv.Atoi(text)
	if err != nil || playouts <= 0 {
		return errors.New("want a positive whole number")
	}
	o.Budget = protocol.Budget{Playouts: playouts}
	return nil
}

// StartPly returns the test for whether some playouts spend the ply's budget.
func (o *Options) StartPly(allowance protocol.Allowance) func(playouts int) bool {
	spent := o.Budget.Within(allowance).Start(1)
	return func(playouts int) bool {
		select {
		case <-o.Cancel:
			return true
		default:
			return spent(playouts)
		}
	}
}

// Report writes a sampling search's line to the log. line starts with the move chosen.
func (o *Options) Report(value float64, playouts int, line []cdc.Move) {
	o.report(value, fmt.Sprint("playouts ", playouts), line)
}

// ReportDepth is [Options.Report] for a search that deepens.
func (o *Options) ReportDepth(value float64, nodes, depth int, line []cdc.Move) {
	o.report(value, fmt.Sprintf("nodes %d depth %d", nodes, depth), line)
}

func (o *Options) report(value float64, effort string, line []cdc.Move) {
	text := fmt.Sprintf("move %v value %+.3f %s pv", line[0], value, effort)
	for _, move := range line {
		text += " " + move.String()
	}
	fmt.Fprintln(o.Log, text)
}
