package platform

import (
	"errors"
	"fmt"
	"io"
	"net"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/protocol"
)

// Agent plays on the platform on behalf of a [protocol.Player].
type Agent struct {
	Rules  cdc.Rules
	Clock  protocol.ClockKind
	Player protocol.Player
}

// Connect plays in socket mode with the referee at an address.
func (a Agent) Connect(host, port string) error {
	const patience = 30 * time.Second
	connection, err := net.DialTimeout("tcp", net.JoinHostPort(host, port), patience)
	if err != nil {
		return fmt.Errorf("connect to the referee: %w", err)
	}
	defer connection.Close() //nolint:errcheck // nothing is buffered
	return a.Converse(connection)
}

// Converse plays until the referee closes the connection. That is how a game
// ends, at any point, so it is no error.
func (a Agent) Converse(connection io.ReadWriter) error {
	c := conversation{Agent: a}
	defer c.pondering.Stop()
	for {
		text, err := ReadFrame(connection)
		c.pondering.Stop()
		var reply string
		if err == nil {
			if reply, err = c.hear(text); err != nil {
				return fmt.Errorf("the referee's message %.80q: %w", text, err)
			}
		}
		if reply != "" {
			err = WriteFrame(connection, reply)
		}
		if err == nil && c.toMove && !c.moved && c.game.Position().CanMove() {
			c.moved = true
			err = WriteFrame(connection, MoveMessage(a.Player.Choose(c.game, a.Clock.Allowance(c.whole, c.left, c.game))))
		}
		if IsClosed(err) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// conversation is what an agent remembers between frames.
type conversation struct {
	Agent
	start       *start
	game        *cdc.Game // nil until the turn message
	whole, left time.Duration
	// No message asks for a move or says whose it was, so the agent counts.
	toMove, moved bool
	pondering     protocol.Pondering
}

// hear returns the reply to a message, if it has one. Unknown messages are ignored.
func (c *conversation) hear(text string) (string, error) {
	switch {
	case strings.HasPrefix(text, StartWord):
		start, err := parseStart(text)
		*c = conversation{Agent: c.Agent, start: &start, whole: max(1, start.left), left: start.left}
		return StartWord, err
	case strings.HasPrefix(text, TurnWord):
		return TurnWord, c.begin(text)
	case !IsMove(text):
		return "", nil
	case c.game == nil:
		return "", errors.New("no game has begun")
	}
	ply, left, err := parsePly(text)
	if err != nil {
		return "", err
	}
	if err = c.game.Play(ply); err == nil && c.moved {
		c.pondering.Start(c.Player, c.game)
	}
	c.left, c.toMove, c.moved = left, !c.toMove, false
	return "", err
}

func (c *conversation) begin(text string) error {
	numbers, err := parseNumbers(strings.Fields(text[len(TurnWord):]))
	switch {
	case c.start == nil:
		return errors.New("no position came before it")
	case err != nil || len(numbers) != 2 || uint(numbers[0]) > 1 || uint(numbers[1]) > uint(cdc.NoColor):
		return errors.New("want 0 or 1, and then a colour from 0 to 2")
	}
	turn := cdc.Color(numbers[1])
	if c.toMove = numbers[0] == 1; !c.toMove {
		turn = turn.Opponent()
	}
	c.Player.NewGame()
	c.game, err = c.start.game(turn, c.Rules)
	return err
}
