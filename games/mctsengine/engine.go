// Package mctsengine is the engine that plays every game of package catalog by MCTS: bin/mcts, and a part of
// each program of package harness. It is no part of the promised library.
package mctsengine

import (
	"flag"
	"io"

	"darkchess/games/catalog"
	"darkchess/games/internal/program"
	"darkchess/games/internal/sideplayer"
	"darkchess/internal/protocol/engine"
)

// Main runs the engine as this process. Its help gives it a name.
func Main(name string, args []string) { commands(name).MainWith(args) }

func commands(name string) program.Program {
	player := program.Engine{
		Name: catalog.SearchEngine, Games: catalog.All(),
		Declare: func(flags *flag.FlagSet) func(uint64, io.Writer) sideplayer.Player {
			settings := catalog.Search()
			for _, p := range settings.Params() {
				engine.DeclareParam(flags, p, p.Set)
			}
			var logVisits bool
			engine.DeclareLogVisits(flags, &logVisits)
			return func(seed uint64, log io.Writer) sideplayer.Player {
				search := sideplayer.NewMCTS(settings, seed, log)
				search.LogVisits = logVisits
				return search
			}
		},
	}
	return program.Program{
		Name: name, About: "A Monte-Carlo tree search player of " + player.GameNames(", ") + ".",
		Commands: []program.Command{player.Serve(), player.Play()},
	}
}
