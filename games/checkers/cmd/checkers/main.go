// Command checkers plays checkers by alpha-beta search.
package main

import (
	"errors"
	"flag"
	"fmt"
	"regexp"

	"darkchess/games"
	"darkchess/games/checkers/internal/rules"
	"darkchess/games/internal/program"
	"darkchess/games/starts"
)

var engine = program.Engine{Name: "checkers", Games: []*games.Game{rules.Game()}, Declare: declarePlayer}

var commands = program.Program{
	Name: engine.Name, About: "An alpha-beta player of checkers.",
	Commands: []program.Command{engine.Serve(), engine.Play(), {
		Name: "perft", Arguments: "[FEN|FILE]", Declare: declarePerft,
		About: "count the sequences of moves from a position, or from each FEN of a file or of standard input",
	}},
}

func declarePerft(flags *flag.FlagSet) program.Action {
	const deepest = 20
	depth := flags.Int("depth", 6, "the number of plies, `N`")
	return func(args []string, streams program.Streams) error {
		switch {
		case *depth < 0 || *depth > deepest:
			return fmt.Errorf("--depth cannot be %d: want 0 to %d", *depth, deepest)
		case len(args) > 1:
			return errors.New("give one position, in quotes if it has spaces")
		}
		count := func(state games.State) string { return fmt.Sprint(state.(*rules.State).Position().Perft(*depth)) }
		if len(args) == 0 || listsFENs(args[0]) {
			return program.AnswerLines(args, streams, func(line string) (string, error) {
				state, err := starts.Parse(engine.Games[0], knownCounts.ReplaceAllString(line, ""))
				if err != nil {
					return "", err
				}
				return count(state), nil
			})
		}
		state, err := program.ReadPosition(engine.Games[0], args[0])
		if err == nil {
			_, err = fmt.Fprintln(streams.Out, count(state))
		}
		return err
	}
}

// knownCounts matches what follows a FEN in a file of perft results: counts from depth 1, of which there are several.
var knownCounts = regexp.MustCompile(`(\s+\d+){3,}$`)

func listsFENs(path string) bool {
	text, err := starts.ReadText(path)
	return err == nil && !engine.Games[0].IsDiagram(text)
}

func main() { commands.Main() }
