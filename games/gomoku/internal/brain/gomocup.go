package brain

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"time"

	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
	"darkchess/games/internal/program"
	"darkchess/internal/base/linefile"
	"darkchess/internal/base/version"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/gomocup"
)

// The protocol tells only whose a stone is, and free-style rules treat both colours alike.
const (
	own   = rules.Black
	enemy = rules.White
	// spent is a stone of a finished five, in a continuous game. It counts for neither side.
	spent = enemy + 1
)

// Gomocup answers a manager's commands.
type Gomocup struct {
	Name   string
	Player *Player
	// Budget turns the manager's limit for a move into what the player may spend.
	Budget func(limit time.Duration) protocol.Budget
	Log    io.Writer

	size   int           // zero before START
	stones []shape.Stone // in the order of play
	info   map[string]int64
	// listing holds the stones of a BOARD command until its DONE, and bad the first error among them.
	listing []shape.Stone
	bad     error
}

var errEnd = errors.New("END")

// Serve answers commands until END or the end of input. A bad one gets ERROR, and changes nothing.
func (g *Gomocup) Serve(in io.Reader, out io.Writer) error {
	g.info = map[string]int64{"timeout_turn": 5000}
	err := linefile.Each(in, func(line linefile.Line) error {
		reply, err := g.answer(line)
		if errors.Is(err, errEnd) {
			return err
		} else if err != nil {
			reply = "ERROR " + err.Error()
		}
		if reply == "" {
			return nil
		}
		_, err = fmt.Fprintln(out, reply)
		return err
	})
	if errors.Is(err, errEnd) {
		return nil
	}
	return err
}

func (g *Gomocup) answer(line linefile.Line) (reply string, err error) {
	command, argument, _ := strings.Cut(line.Text, " ")
	command = strings.ToUpper(command)
	blame := func(err error) error {
		if err == nil {
			return nil
		}
		return fmt.Errorf("line %d: %w", line.Number, err)
	}
	switch {
	case command == "END":
		return "", errEnd
	case g.listing == nil:
		reply, err = g.do(command, strings.TrimSpace(argument))
		return reply, blame(err)
	case command != "DONE":
		g.bad = cmp.Or(g.bad, blame(g.list(line.Text)))
		return "", nil
	}
	listed := g.listing
	if g.listing = nil; g.bad != nil {
		return "", g.bad
	}
	reply, err = g.move(listed)
	return reply, blame(err)
}

func (g *Gomocup) do(command, argument string) (string, error) {
	switch command {
	case "ABOUT":
		return fmt.Sprintf("name=%q, version=%q", program.Identity(g.Name), version.Number), nil
	case "INFO":
		g.inform(argument)
		return "", nil
	case "START":
		size, _ := strconv.Atoi(argument)
		return g.start(size)
	case "RESTART":
		return g.start(g.size)
	case "BOARD":
		g.listing, g.bad = []shape.Stone{}, nil
		return "", nil
	case "BEGIN":
		return g.move(g.stones)
	case "TURN":
		stones := g.stones
		if err := g.add(&stones, argument, enemy); err != nil {
			return "", err
		}
		return g.move(stones)
	}
	return fmt.Sprintf("UNKNOWN %.40q", command), nil
}

// inform ignores what it cannot use, as the protocol asks.
func (g *Gomocup) inform(argument string) {
	key, text, _ := strings.Cut(strings.ToLower(argument), " ")
	value, err := strconv.ParseInt(strings.TrimSpace(text), 10, 44)
	if err != nil {
		return
	}
	if g.info[key] = value; key == "max_memory" && value > 0 {
		g.Player.limitTable(int(value / 4))
		debug.SetMemoryLimit(value * 3 / 4)
	}
}

func (g *Gomocup) start(size int) (string, error) {
	if size < 5 || size > rules.MaxSize {
		return "", fmt.Errorf("START needs a size from 5 to %d", rules.MaxSize)
	}
	g.size, g.stones = size, nil
	delete(g.info, "time_left")
	return "OK", nil
}

func (g *Gomocup) list(text string) error {
	at := strings.LastIndex(text, ",")
	if whose := strings.TrimSpace(text[at+1:]); at >= 0 && (whose == "1" || whose == "2" || whose == "3") {
		return g.add(&g.listing, text[:at], rules.Side(whose[0]-'1'))
	}
	return fmt.Errorf("%.40q is no stone: want x,y and then 1, 2 or 3", text)
}

var errNoGame = errors.New("no game is under way: send START first")

func (g *Gomocup) add(stones *[]shape.Stone, text string, side rules.Side) error {
	if g.size == 0 {
		return errNoGame
	}
	x, y, err := gomocup.ParseXY(text, g.size)
	if err != nil {
		return err
	}
	square := rules.At(x, y)
	if slices.ContainsFunc(*stones, func(s shape.Stone) bool { return s.Square == square }) {
		return fmt.Errorf("%s is occupied", text)
	}
	*stones = append(*stones, shape.Stone{Side: side, Square: square})
	return nil
}

// move makes stones the game's, with one more of the player's.
func (g *Gomocup) move(stones []shape.Stone) (string, error) {
	const exactlyFive, renju, caro = 1, 4, 8
	switch {
	case g.size == 0:
		return "", errNoGame
	case g.info["rule"]&(renju|caro) != 0:
		return "", errors.New("this engine plays neither renju nor caro")
	case len(stones) == g.size*g.size:
		return "", errors.New("the board is full")
	}
	began := time.Now()
	choice := g.Player.choose(newBoard(g.size, g.info["rule"]&exactlyFive != 0, stones), own, g.Budget(g.limit()))
	square := rules.Square(choice.Move)
	g.stones = slices.Concat(stones, []shape.Stone{{Side: own, Square: square}})
	if left, clocked := g.timeLeft(); clocked {
		g.info["time_left"] = left - time.Since(began).Milliseconds()
	}
	// Piskvork reads both streams as one, and stops a brain at any line that it does not know.
	fmt.Fprintln(g.Log, "DEBUG", program.Report(square.String(), choice))
	x, y := square.XY()
	return fmt.Sprint(x, ",", y), nil
}

func newBoard(size int, exact bool, stones []shape.Stone) *shape.Board {
	var blocked []rules.Square
	for _, stone := range stones {
		if stone.Side == spent {
			blocked = append(blocked, stone.Square)
		}
	}
	board := shape.NewBoard(size, exact, blocked...)
	for _, stone := range stones {
		if stone.Side != spent {
			board.Place(stone.Side, stone.Square)
		}
	}
	return board
}

// timeLeft is the manager's word, or our own count where it gives none. A timeout_match of 0 means no clock.
func (g *Gomocup) timeLeft() (left int64, clocked bool) {
	match, matchTold := g.info["timeout_match"]
	if left, told := g.info["time_left"]; told {
		return left, match > 0 || !matchTold
	}
	return match, match > 0
}

// limit returns the time for a move. Of a clock for the game it takes a share, and keeps a reserve.
func (g *Gomocup) limit() time.Duration {
	const movesAhead, reserve = 20, 200
	limit := g.info["timeout_turn"]
	if left, clocked := g.timeLeft(); clocked {
		limit = min(limit, (left-reserve)/movesAhead)
	}
	return time.Duration(max(0, limit)) * time.Millisecond
}
