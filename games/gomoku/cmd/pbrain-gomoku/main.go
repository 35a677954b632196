// Command pbrain-gomoku plays Gomoku, and proves wins.
package main

import (
	"flag"
	"io"

	"darkchess/games"
	"darkchess/games/gomoku/internal/brain"
	"darkchess/games/gomoku/internal/proof"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/internal/program"
	"darkchess/games/internal/sideplayer"
)

var engine = program.Engine{
	Name: "pbrain-gomoku", Games: []*games.Game{rules.Game()},
	Declare: func(flags *flag.FlagSet) func(uint64, io.Writer) sideplayer.Player {
		var followed *proof.Proof
		flags.Func("proof", "as black, follow the proof in this `file`, which prove wrote", func(path string) (err error) {
			followed, err = readProof(path)
			return err
		})
		return func(uint64, io.Writer) sideplayer.Player { return brain.NewPlayer(followed) }
	},
}

var commands = program.Program{
	Name: engine.Name, About: "A Gomoku player and solver, by alpha-beta, threat-space and proof-number search.",
	Commands: []program.Command{
		{About: "speak the Gomocup protocol on standard input and output", Declare: declareGomocup},
		engine.Play(),
		{Name: "solve", Arguments: "[FILE...]", Declare: declareSolve,
			About: "read lines of id, b or w, label, black stones and white stones, with tabs between; print the id, then win with its line, none or unknown"},
		{Name: "prove", Arguments: "PROOF", Declare: declareProve,
			About: "prove that black wins, resuming from the work file, and write what is proved to the file PROOF"},
		{Name: "check", Arguments: "FILE...", About: "check solution trees and proofs", Declare: func(*flag.FlagSet) program.Action { return checkFiles }},
	},
}

func declareGomocup(flags *flag.FlagSet) program.Action {
	options := engine.DeclareOptions(flags)
	return func(_ []string, streams program.Streams) error {
		g := brain.Gomocup{Name: engine.Name, Player: options.NewPlayer(streams.Log).(*brain.Player), Budget: options.Within, Log: streams.Log}
		return g.Serve(streams.In, streams.Out)
	}
}

func main() { commands.Main() }
