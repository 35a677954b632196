//go:build unix

package manual

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/interp"
)

// A rule says how to run the commands that begin with a pattern, or why they are not run.
type rule struct {
	command string
	// small has the flags that make it quick: see [shrink].
	small string
	// run, unless nil, starts it in a way of its own.
	run  func(r *reader, ctx context.Context, args []string, execute interp.ExecHandlerFunc) error
	skip string
}

const (
	harness    = `(experiments|\./einstein) `
	fewGames   = "--games 2 --playouts 8"
	fewSamples = " --nodes 1 --table-pieces 0 --workers 1"
	inTutorial = "needs the module of the library's tutorial, whose steps package harness runs"
)

// Of the rules that fit a command, the first counts.
var rules []rule

func init() { // a recipe's commands go by these rules too
	rules = []rule{
		{command: `.* --nats|go tool nats-server|nats-server|nats`, skip: "needs a NATS server"},
		{command: `sbatch|hostname|openssl|install|sleep`, skip: "is for a Slurm cluster"},
		{command: `dot|python3|ssh|fc-list|unzip`, skip: "needs an outside program"},
		{command: `git clone`, skip: "needs the network"},
		{command: `go install|go run .*/release/dist|rm|rmdir`, skip: "installs, packs or deletes the programs"},
		{command: `make GO=\S+`, skip: "is for the Makefile of the zip"},
		{command: `experiments (homework|submission)`, skip: "builds a zip in the checkout, and package experiments tests that"},
		{command: `experiments report .*--font`, skip: "needs a font of the reader's"},
		{command: `experiments fit-hope|agent .*--hope-model`, skip: "needs a match of a hundred games, and package experiments tests such a fit"},
		{command: `pbrain-gomoku check \S*black\.proof`, skip: "takes a minute, and has no budget"},
		{command: `go generate|go run games/gomoku/internal/learn/main\.go|go run .*\./weights`, skip: "rewrites the project's own files"},
		{command: `\./nim|go mod|go test$`, skip: inTutorial},
		{command: `go test \./\.\.\.|\.ci/run`, skip: "would run this test again"},

		{command: `(experiments|agent|baseline|mcts|connect4|checkers|pbrain-gomoku|\./einstein) (.* )?--help`},
		{command: `make`, run: (*reader).runRecipe},
		{command: `go test .*-(run|bench)`, run: (*reader).findTests},
		{command: `go (doc|list)`, run: (*reader).runInProject},
		{command: `go build$`, run: (*reader).buildExample},
		{command: harness + `serve`, run: (*reader).visitViewer},
		{command: harness + `study .*\.toml .*\.toml`, run: (*reader).checkStudies},
		{command: `experiments report`, run: (*reader).drawReportOnce},
		{command: `pbrain-gomoku prove`, small: "--time 10ms --workers 1", run: (*reader).beginProof},

		{command: harness + `tournament .*double-elimination`, small: "--playouts 8"},
		{command: harness + `(match|tournament|sweep|ablate|sprt)`, small: fewGames},
		{command: harness + `study`, small: fewGames + " --confirm 0 --timed-games 0 --timings 0"},
		{command: harness + `tune`, small: "--games 4 --step-games 4 --confirm 2 --playouts 8"},
		{command: harness + `prng`, small: fewGames + " --timed-games 0 --timings 2 --timing 1ms --test-numbers 65536"},
		{command: harness + `(analyze|mcts play)|(connect4|checkers|pbrain-gomoku|mcts) play`, small: "--playouts 8"},
		{command: `experiments boards`, small: "--count 1 --fairness-games 2 --max-bias 0.5 --ranking-pairs 1 --playouts 1"},
		{command: `experiments perfect`, small: "--positions 2 --c 1 --playouts 8"},
		{command: `experiments postmortem`, small: "--nodes 1000"},
		{command: `experiments speed`, small: "--time 1ms"},
		{command: `experiments tables`, small: "--pieces 2 --out tables"},
		{command: `experiments selfplay`, small: "--games 4" + fewSamples},
		{command: `experiments fit`, small: "--rounds 1 --games 4 --nodes 1 --rate 0.0001 --workers 1"},
		{command: `experiments learn`, small: "--rounds 1 --games 4 --within 1h --test-games 2 --test-nodes 1 --rate 0.0001" + fewSamples},

		// These are quick as they are.
		{command: harness + `(export|rate|verify|perft|completion)`},
		{command: `(\S+/)?agent|baseline|connect4 solve|checkers perft|pbrain-gomoku (solve|check)`},
		{command: `cat|chmod|cmp|cp|dirname|mkdir`},
	}
}

// smallValues are for any command, and for the engines' commands within it.
const smallValues = "--deals 1 --rounds 1 --pairs 1 --confirm 2 --playouts 8 --iterations 8 --time 1ms --within 1s"

// A command takes only one flag of each of these groups.
var rivals = [][]string{{"--games", "--deals", "--pairs"}, {"--playouts", "--iterations", "--time"}}

// shrink gives the command's own flags small values, so that a wrong flag or a wrong pair of
// flags still fails. It then adds each flag of small that the command has room for.
func shrink(args []string, small string) []string {
	const between = "\x00"
	line := strings.Join(args, between)
	for flag := range slices.Chunk(strings.Fields(smallValues+" "+small), 2) {
		given := regexp.MustCompile(`(--(?:a-|b-|agent-|opponent-)?` + flag[0][2:] + `[ =` + between + `])\d[\d.]*(?:ms|s|m|h)?`)
		line = given.ReplaceAllString(line, "${1}"+flag[1])
	}
	args = strings.Split(line, between)
	for flag := range slices.Chunk(strings.Fields(small), 2) {
		group := flag[:1]
		if at := slices.IndexFunc(rivals, func(group []string) bool { return slices.Contains(group, flag[0]) }); at >= 0 {
			group = rivals[at]
		}
		if !slices.ContainsFunc(args, func(arg string) bool { return slices.Contains(group, flagName.FindString(arg)) }) {
			args = append(args, flag...)
		}
	}
	return args
}
