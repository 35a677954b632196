// Command mcts plays every side game with package mcts and random playouts.
package main

import (
	"flag"
	"io"

	"darkchess/games/catalog"
	"darkchess/games/internal/program"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/protocol/engine"
)

var player = program.Engine{
	Name: catalog.SearchEngine, Games: catalog.All(),
	Declare: func(flags *flag.FlagSet) func(uint64, io.Writer) sideplayer.Player {
		settings := uniform.DefaultSettings()
		for _, p := range settings.Params() {
			engine.DeclareParam(flags, p, p.Set)
		}
		return func(seed uint64, log io.Writer) sideplayer.Player { return sideplayer.NewMCTS(settings, seed, log) }
	},
}

var commands = program.Program{
	Name: player.Name, About: "A Monte-Carlo tree search player of Connect 4, Gomoku and checkers.",
	Commands: []program.Command{player.Serve(), player.Play()},
}

func main() { commands.Main() }
