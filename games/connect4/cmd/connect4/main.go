// Command connect4 solves and plays Connect 4.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"io"

	"darkchess/games"
	"darkchess/games/connect4/internal/rules"
	"darkchess/games/connect4/internal/solver"
	"darkchess/games/internal/program"
	"darkchess/games/internal/sideplayer"
	"darkchess/games/starts"
)

var engine = program.Engine{
	Name: "connect4", Games: []*games.Game{rules.Game()},
	Declare: func(*flag.FlagSet) func(uint64, io.Writer) sideplayer.Player {
		return func(seed uint64, log io.Writer) sideplayer.Player { return newPlayer(seed, log) }
	},
}

var commands = program.Program{
	Name: engine.Name, About: "An exact solver and a player of Connect 4.",
	Commands: []program.Command{engine.Serve(), engine.Play(), {
		Name: "solve", Arguments: "[FILE...]", About: "read a position a line, such as 4453, and print it with its score", Declare: declareSolve,
	}},
}

func declareSolve(flags *flag.FlagSet) program.Action {
	showNodes := flags.Bool("nodes", false, "also print the number of positions searched")
	return func(paths []string, streams program.Streams) error {
		s := solver.New()
		return program.AnswerLines(paths, streams, func(line string) (string, error) {
			state, err := starts.Parse(engine.Games[0], line)
			if err != nil {
				return "", err
			}
			if result := state.Result(); result.Over() {
				return "", fmt.Errorf("the game is over already (%s)", result.Ending)
			}
			answer := s.Solve(state.(*rules.State).Position(), nil)
			text := fmt.Sprint(cmp.Or(state.String(), starts.Usual), " ", answer.Low)
			if *showNodes {
				text += fmt.Sprint(" ", answer.Nodes)
			}
			return text, nil
		})
	}
}

func main() { commands.Main() }
