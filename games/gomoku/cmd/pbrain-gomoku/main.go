// Command pbrain-gomoku plays Gomoku, and proves wins by threats.
package main

import (
	"flag"
	"io"

	"darkchess/games"
	"darkchess/games/gomoku/internal/brain"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/internal/program"
	"darkchess/games/internal/sideplayer"
)

var engine = program.Engine{
	Name: "pbrain-gomoku", Games: []*games.Game{rules.Game()},
	Declare: func(*flag.FlagSet) func(uint64, io.Writer) sideplayer.Player {
		return func(seed uint64, _ io.Writer) sideplayer.Player { return brain.NewPlayer(seed) }
	},
}

var commands = program.Program{
	Name: engine.Name, About: "A Gomoku player and solver, by threat-space and proof-number search.",
	Commands: []program.Command{
		{About: "speak the Gomocup protocol on standard input and output", Declare: declareGomocup},
		engine.Play(),
		{Name: "solve", Arguments: "[FILE...]", Declare: declareSolve,
			About: "read lines of id, b or w, label, black stones and white stones, with tabs between; print the id, then win with its line, none or unknown"},
		{Name: "check", Arguments: "FILE...", About: "check solution trees", Declare: func(*flag.FlagSet) program.Action { return checkTrees }},
	},
}

func declareGomocup(flags *flag.FlagSet) program.Action {
	options := engine.DeclareOptions(flags)
	return func(_ []string, streams program.Streams) error {
		g := brain.Gomocup{Name: engine.Name, Player: brain.NewPlayer(options.Seed), Budget: options.Within, Log: streams.Log}
		return g.Serve(streams.In, streams.Out)
	}
}

func main() { commands.Main() }
