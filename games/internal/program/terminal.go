package program

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"

	"darkchess/games"
	"darkchess/games/internal/sideplayer"
	"darkchess/games/starts"
	"darkchess/internal/base/linefile"
	"darkchess/internal/base/printable"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

// Play is the command for a game in the terminal.
func (e Engine) Play() Command {
	return Command{Name: "play", About: "play a game in the terminal", Declare: func(flags *flag.FlagSet) Action {
		options, name := e.DeclareOptions(flags), e.Games[0].Name
		if len(e.Games) > 1 {
			flags.StringVar(&name, "game", name, "the `game`: "+e.GameNames(", "))
		}
		you := flags.String("you", "first", "the `side` that you play: first, second, both or none")
		from := flags.String("from", "", "the start `position`, or a file that holds it")
		return func(_ []string, streams Streams) (err error) {
			t := terminal{out: streams.Out, in: streams.In, player: options.NewPlayer(streams.Out)}
			t.dice = prng.Seeded(rand.Uint64())
			flags.Visit(func(f *flag.Flag) {
				if f.Name == "seed" {
					t.dice = prng.Seeded(prng.Derive(options.Seed, 0))
				}
			})
			t.budget = options.Budget
			t.budget.Time = cmp.Or(t.budget.Time, time.Second)
			sides := slices.Index([]string{"none", "first", "second", "both"}, *you)
			if sides < 0 {
				return fmt.Errorf("--you cannot be %q: want first, second, both or none", *you)
			}
			t.human = [2]bool{sides&1 != 0, sides&2 != 0}
			if t.game, err = e.find(name); err != nil {
				return err
			}
			if t.state, err = ReadPosition(t.game, *from); err != nil {
				return err
			}
			return t.play()
		}
	}}
}

// ReadPosition reads an argument that is a position, or a file that holds one.
func ReadPosition(game *games.Game, argument string) (games.State, error) {
	if _, err := os.Stat(argument); err != nil {
		state, err := starts.Parse(game, argument)
		if err != nil {
			return nil, fmt.Errorf("%.80q is no file, and no position: %w", argument, err)
		}
		return state, nil
	}
	read, err := starts.Read(game, argument)
	if err != nil {
		return nil, err
	}
	if len(read) > 1 {
		return nil, fmt.Errorf("%s holds %d positions, and one is wanted", argument, len(read))
	}
	return read[0].State, nil
}

type terminal struct {
	in     io.Reader
	typed  *linefile.Reader // nil until a person is to move, since making it waits for input
	out    io.Writer
	game   *games.Game
	state  games.State
	player sideplayer.Player
	budget protocol.Budget
	// human says who makes the even plies and the odd ones.
	human [2]bool
	dice  *prng.Stream
	plies int
}

func (t *terminal) play() error {
	for {
		if games.AwaitsChance(t.state) {
			outcome := games.RandomMove(t.state, t.dice)
			fmt.Fprintln(t.out, "chance:", t.state.MoveText(outcome))
			t.state.Play(outcome)
		}
		fmt.Fprint(t.out, "\n", t.state.Diagram())
		if result := t.state.Result(); result.Over() {
			outcome := "draw"
			if result.Value != 0 {
				outcome = t.game.Colors[t.state.Turn()^(1-result.Value)/2] + " wins"
			}
			fmt.Fprintf(t.out, "%s (%s).\n", outcome, strings.ReplaceAll(result.Ending, "-", " "))
			return nil
		}
		if t.human[t.plies%2] {
			if err := t.ask(); errors.Is(err, io.EOF) {
				fmt.Fprintf(t.out, "\nTo go on later: --you %s --from %q\n", map[bool]string{false: "first", true: "both"}[t.human[0] == t.human[1]], t.state)
				return nil
			} else if err != nil {
				return err
			}
			continue
		}
		began := time.Now()
		move := t.player.Choose(t.game, t.state, t.budget).Move
		fmt.Fprintf(t.out, "%s plays %s (%.2f s)\n", t.game.Colors[t.state.Turn()], t.state.MoveText(move), time.Since(began).Seconds())
		t.state.Play(move)
		t.plies++
	}
}

// ask reads lines until one changes the position. To quit is to end the input.
func (t *terminal) ask() error {
	for {
		fmt.Fprintf(t.out, "%s to move (or moves, undo, quit): ", t.game.Colors[t.state.Turn()])
		if t.typed == nil {
			t.typed = linefile.NewReader(t.in)
		}
		line, err := t.typed.Next()
		if err != nil {
			return err
		}
		switch strings.ToLower(line.Text) {
		case "quit":
			return io.EOF
		case "moves", "":
			for _, move := range t.state.AppendMoves(nil) {
				fmt.Fprint(t.out, t.state.MoveText(move), " ")
			}
			fmt.Fprintln(t.out)
			continue
		case "undo":
			err = t.undo()
		default:
			var move games.Move
			if move, err = t.state.ParseMove(line.Text); err == nil {
				t.state.Play(move)
				t.plies++
			}
		}
		if err == nil {
			return nil
		}
		fmt.Fprintln(t.out, printable.Text(err.Error()))
	}
}

// undo goes back to before a person's last move.
func (t *terminal) undo() error {
	back := 2
	if t.human[0] && t.human[1] {
		back = 1
	}
	if back > t.plies {
		return errors.New("there is no move of yours to take back")
	}
	for range back {
		if t.state.Undo(); games.AwaitsChance(t.state) { // that was the outcome after the move
			t.state.Undo()
		}
	}
	t.plies -= back
	return nil
}
