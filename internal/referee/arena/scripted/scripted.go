// Package scripted is an engine for tests, which plays at once and misbehaves
// on request. It is the test binary itself, started again:
//
//	func TestMain(m *testing.M) {
//		scripted.Main()
//		os.Exit(m.Run())
//	}
//
// and then scripted.Command("--fault crash --at 3") is an engine's command.
// Its flags are:
//
//	--name TEXT        its reply to name; "darkchess-agent" makes it a bundled engine
//	--version TEXT     its reply to version, unless the variable SCRIPTED_VERSION has one
//	--greed P          the chance that it takes the best capture, 0 to 1: its strength
//	--greed-from FLAG  read P from another flag, to give a swept parameter an effect
//	--fault NAME       misbehave: see faults.go
//	--at N             on its Nth ply; the default is the first
//	--once FILE        only while that file is missing; the fault creates it
//	--delay DURATION   how long a slow start or a late reply takes
//	--refuse COMMAND   answer that command with a failure
//	--trace FILE       append its arguments and each command that it gets
//	--mode NAME        file or socket: play on the 2016 platform; gomocup: suggest Gomoku moves; or wakasagi
//	--line-end NAME    cr or crlf: how its Gomocup lines end
//	--move TEXT        its every move in a side game, or its every reply in Wakasagi
//	--value TEXT       the value that it reports for each move
//	--seed N           the same seed gives the same moves
//
// It accepts and ignores any other flag that has a value.
package scripted

import (
	"bufio"
	"cmp"
	"fmt"
	"os"
	"strconv"
	"strings"
	"syscall"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

const marker = "scripted-engine"

// Command returns the command of a scripted engine with some flags.
func Command(flags string) string {
	self, err := os.Executable()
	if err != nil {
		panic(err)
	}
	return strings.TrimSpace(fmt.Sprintf(`"%s" %s %s`, self, marker, flags))
}

// Bundled is [Command] for an engine that the referee takes for the bundled
// agent, and so gives a seed, a budget and the job's flags.
func Bundled(flags string) string { return Command("--name darkchess-agent " + flags) }

// Main runs the engine and exits if this process was started as one.
func Main() {
	if len(os.Args) < 2 || os.Args[1] != marker {
		return
	}
	e := engine{flags: map[string]string{}}
	for args := os.Args[2:]; len(args) >= 2; args = args[2:] {
		e.flags[strings.TrimLeft(args[0], "-")] = args[1]
	}
	seed, _ := strconv.ParseUint(e.flags["seed"], 10, 64)
	e.random = prng.Seeded(seed)
	e.setup = cdc.Initial().Setup()
	e.trace(strings.Join(os.Args[2:], " "))
	e.atStart()
	switch e.flags["mode"] {
	case "":
		e.serve()
	case "gomocup":
		e.serveGomocup()
	case "wakasagi":
		e.serveWakasagi()
	default:
		e.playOnPlatform()
	}
	e.atEnd()
	syscall.Exit(0) // under the race detector, os.Exit sleeps for a second
}

type engine struct {
	flags  map[string]string
	random *prng.Stream
	setup  cdc.Setup
	plies  int
}

func (e *engine) serve() {
	for input := bufio.NewScanner(os.Stdin); input.Scan(); {
		e.trace(input.Text())
		words := strings.Fields(input.Text())
		if len(words) < 2 {
			fmt.Println("?0 no id")
			continue
		}
		id, name, args := words[0], words[1], words[2:]
		if !e.before(id, name) {
			fmt.Printf("=%s %s\r\n", id, e.answer(name, args))
		}
		if name == "quit" {
			break
		}
	}
}

func (e *engine) answer(name string, args []string) string {
	switch name {
	case "name":
		return cmp.Or(e.flags["name"], "scripted")
	case "version":
		return cmp.Or(os.Getenv("SCRIPTED_VERSION"), e.flags["version"], "1")
	case "known_command":
		return "true"
	case "go":
		return e.flags["move"]
	case "init_board":
		e.setup = must(cdc.ParsePosition(strings.Join(args[:cdc.NumSquares], "") + " r")).Setup()
	case "flip":
		piece := must(cdc.ParsePiece(args[1]))
		e.setup.Squares[must(cdc.ParseSquare(args[0]))] = piece
		e.setup.Hidden[piece]--
	case "move":
		from, to := must(cdc.ParseSquare(args[0])), must(cdc.ParseSquare(args[1]))
		e.setup.Squares[from], e.setup.Squares[to] = cdc.Empty, e.setup.Squares[from]
	case "genmove":
		e.setup.Turn = must(cdc.ParseColor(args[0]))
		move := e.choose(must(cdc.NewPosition(e.setup)))
		// The value counts the plies, so that a test can tell which ply it belongs to.
		if !e.due("skip-report") {
			fmt.Fprintf(os.Stderr, "move %v value %s playouts %s pv %v\n", move, cmp.Or(e.flags["value"], strconv.Itoa(e.plies)), cmp.Or(e.flags["playouts"], "1"), move)
		}
		return fmt.Sprint(move.From(), " ", move.To())
	}
	return ""
}

func (e *engine) choose(position cdc.Position) cdc.Move {
	moves := position.AppendMoves(nil)
	choice := moves[e.random.IntN(len(moves))]
	if greed, _ := strconv.ParseFloat(e.flags[cmp.Or(e.flags["greed-from"], "greed")], 64); e.random.Float64() < greed {
		best := 0
		for _, move := range moves {
			if victim := position.At(move.To()); victim.FaceUp() && victim.Kind().Value() > best {
				choice, best = move, victim.Kind().Value()
			}
		}
	}
	return choice
}

func (e *engine) trace(line string) {
	if path := e.flags["trace"]; path != "" {
		file := must(os.OpenFile(path, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o666))
		fmt.Fprintln(file, line)
		_ = file.Close()
	}
}

// must crashes the engine on a command that no correct referee sends.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
