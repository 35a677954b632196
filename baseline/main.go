// Command baseline is the course's pure Monte-Carlo player.
package main

import (
	"flag"

	"darkchess/internal/ai/flatmc"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

var program = engine.Program{
	Name: "baseline",
	About: "The course's pure Monte-Carlo player of Chinese Dark Chess. Like the original,\n" +
		"its playouts test for repetition as server2021 does, whatever the referee's rules.",
	Declare: func(flags *flag.FlagSet) func(engine.Options) (protocol.Player, error) {
		name := prng.Default
		choice := engine.GeneratorParam(&name)
		engine.DeclareParam(flags, choice, choice.Set)
		return func(options engine.Options) (protocol.Player, error) {
			generator, err := prng.Lookup(name)
			if err != nil {
				return nil, err
			}
			return flatmc.New(generator, options), nil
		}
	},
}

func main() { program.Main() }
