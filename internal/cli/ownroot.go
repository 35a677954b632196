package cli

import (
	"strings"

	"github.com/spf13/cobra"
)

// ownExamples replace those of dark chess in a user's program. Each is a line after the program's name.
var ownExamples = map[string][]string{
	"match":      {`match --agent "mcts --c 0.5" --opponent mcts --games 200 --playouts 200`},
	"tournament": {`tournament --playouts 200 mcts "mcts --rave on" ./other-engine`},
	"worker":     {"worker --nats nats://head:4222"},
	"sweep":      {"sweep --vary c=0.1,0.3,1,3 --confirm 200", "sweep --vary selection --iterations 300"},
	"ablate":     {"ablate --set rave=on --games 400"},
	"prng":       {"prng --games 0 --timed-games 0"},
	"sprt":       {`sprt --agent mcts --opponent "./older-build mcts" --time 20ms`},
	"tune":       {"tune --vary c=0.1,2 --vary caution=0.5,4"},
	"study":      {"study studies/*.toml"},
	"analyze":    {"analyze --iterations 1000 start", "analyze --iterations 200 --levels 2 --format dot start | dot -Tsvg >tree.svg"},
	"export":     {"export runs/sweep-* > games.csv"},
	"rate":       {"rate runs/match-* runs/tournament-*"},
}

// NewRootOf returns the commands of a user's program, whose games have replaced those of package catalog.
func NewRootOf(name string) *cobra.Command {
	root := newBareRoot(name, "Matches and studies of Monte-Carlo tree search")
	root.Long = root.Short + `. In the commands, "mcts" means this program's own engine.
"` + name + ` mcts --help" lists its parameters, and "` + name + ` mcts play" plays you in the terminal.`
	addGroup(root, "Play games:", playCommands()...)
	addGroup(root, "Study the search:", append(studyCommands(), interruptible(newAnalyzeCommand()))...)
	addGroup(root, "Results:", resultCommands()...)
	for _, command := range root.Commands() {
		command.Example = ""
		for _, line := range ownExamples[command.Name()] {
			command.Example += "\n  " + name + " " + line
		}
		command.Example = strings.TrimPrefix(command.Example, "\n")
		command.Long = strings.ReplaceAll(command.Long, `"agent --help"`, `"`+name+` mcts --help"`)
		if command.Name() == "match" || command.Name() == "analyze" {
			command.Long = ""
		}
		// These say themselves that they are for dark chess.
		for _, flag := range strings.Fields("preset rules contested sparse face-down keep-colors adjudicate adjudicate-value forgive luck-adjusted") {
			_ = command.Flags().MarkHidden(flag) // an error says that this command has no such flag
		}
	}
	return root
}
