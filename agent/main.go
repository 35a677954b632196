// Command agent is the Monte-Carlo tree search player that goes into the
// course's server. The techniques are in package mcts, a file each.
package main

import (
	"flag"
	"runtime"

	"darkchess/internal/ai/player"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

var program = engine.Program{
	Name:  "agent",
	About: "A Monte-Carlo tree search player of Chinese Dark Chess.",
	Declare: func(flags *flag.FlagSet) func(engine.Options) (protocol.Player, error) {
		parsedSettings := player.DeclareFlags(flags, preset)
		return func(options engine.Options) (protocol.Player, error) {
			settings, err := parsedSettings()
			if err != nil {
				return nil, err
			}
			threads := settings.Threads
			if settings.Ponder {
				threads++ // hears the referee meanwhile
			}
			runtime.GOMAXPROCS(max(runtime.GOMAXPROCS(0), threads))
			return player.New(settings, options)
		}
	},
}

func main() { program.Main() }
