// Package harness turns a game of your own into a program for experiments, as bin/experiments is for dark chess:
//
//	func main() { harness.Main(myGame) }
//
// The program has the commands match, tournament, sweep, tune, sprt, ablate, prng, study, rate, analyze, export,
// serve and worker. It is also their engine, under the name mcts. docs/library.md is the tutorial.
package harness

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"slices"

	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/games/mctsengine"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/cli"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// Main runs the program of some games, with no parameters or rules of its own.
func Main(list ...*games.Game) { Program{Games: list}.Main() }

// Program describes a program. Only Games must be given.
type Program struct {
	// Name is for its help and its messages. The default is that of its first game.
	Name string
	// Games are the values of --game, whose default is the first.
	Games []*games.Game
	// Params are added to those of the search.
	Params []Param
	// Rules are added to the values of the parameter "selection".
	Rules []Rule
	// Defaults changes those of some parameters, as in {"c": "0.5", "rave": "on"}.
	Defaults map[string]string
}

// Rule is a selection rule.
type Rule struct {
	// Name is a word of small letters, digits and hyphens.
	Name      string
	Selection mcts.Selection
	// Params are those that only this rule reads. A study refuses to vary them under another.
	Params []Param
}

// Main runs the command that this process's arguments name. It ends the process if that fails.
func (p Program) Main() {
	list, settings, err := p.prepare()
	if err != nil {
		fmt.Fprintln(os.Stderr, "harness:", err)
		os.Exit(1)
	}
	catalog.Replace(list, settings)
	name := cmp.Or(p.Name, list[0].Name)
	if len(os.Args) > 1 && os.Args[1] == catalog.SearchEngine {
		mctsengine.Main(name+" "+catalog.SearchEngine, os.Args[2:])
	}
	cli.Run(cli.NewRootOf(name))
}

// prepare checks the program, and returns its games and the defaults of their search.
func (p Program) prepare() (list []*games.Game, settings uniform.Settings, err error) {
	if list, err = completeGames(p.Games); err != nil {
		return nil, settings, err
	}
	settings = uniform.DefaultSettings()
	if err := addParams(&settings, p.Params, engine.Rule{}); err != nil {
		return nil, settings, err
	}
	for _, rule := range p.Rules {
		if err := addRule(&settings, rule); err != nil {
			return nil, settings, fmt.Errorf("the rule %q: %w", rule.Name, err)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(p.Defaults)) {
		if err := settings.Params().Set(name, p.Defaults[name]); err != nil {
			return nil, settings, fmt.Errorf("in Defaults: %w", err)
		}
	}
	return list, settings, nil
}
