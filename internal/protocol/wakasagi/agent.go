package wakasagi

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"darkchess/cdc"
	"darkchess/internal/base/linefile"
	"darkchess/internal/protocol"
)

// homeworkPly is the face-up homework's limit. Its script sends no times.
const homeworkPly = 5 * time.Second

// Agent answers a referee's lines on behalf of a player.
type Agent struct {
	Rules cdc.Rules
	// Clock says what a line's times are for.
	Clock  protocol.ClockKind
	Player protocol.Player
}

// Serve plays any number of games, until the end of input. The protocol has no reply
// for a failure, and silence would only run the clock down, so a bad line is an error.
func (a Agent) Serve(in io.Reader, out io.Writer) error {
	c := conversation{Agent: a, out: out}
	defer c.pondering.Stop()
	return linefile.Each(in, func(read linefile.Line) error {
		line, err := ParseLine(read.Text)
		if err = cmp.Or(read.Err, err); err != nil {
			return fmt.Errorf("line %d, %.80q, is not Wakasagi: %w", read.Number, read.Text, err)
		}
		if err := c.hear(line); err != nil {
			return fmt.Errorf("line %d, %.80q: %w", read.Number, read.Text, err)
		}
		return nil
	})
}

type conversation struct {
	Agent
	history
	out       io.Writer
	pondering protocol.Pondering
	// whole is the clock's highest reading in this game, which stands in for its setting.
	whole time.Duration
	// hasMoved is set once the player has chosen a move in this game.
	hasMoved bool
}

func (c *conversation) hear(line Line) error {
	c.pondering.Stop()
	if !c.follow(line) {
		if c.game != nil { // a player is made ready for its first
			c.Player.NewGame()
		}
		c.whole, c.hasMoved = 0, false
		if err := c.restart(line, c.Rules); err != nil {
			return err
		}
	}
	if !line.Waiting {
		if err := c.answer(line); err != nil {
			return err
		}
	}
	if c.hasMoved && !c.isFlipping {
		c.pondering.Start(c.Player, c.game)
	}
	return nil
}

func (c *conversation) answer(line Line) error {
	var move cdc.Move
	switch covered := slices.Index(line.Squares[:], cdc.FaceDown); {
	case c.game.Position().CanMove():
		move, c.hasMoved = c.Player.Choose(c.game, c.allowance(line)), true
	case covered >= 0: // the course's referee has a side that has lost every piece turn the others' over
		move = cdc.NewMove(cdc.Square(covered), cdc.Square(covered))
	default:
		return fmt.Errorf("%v has no move", line.Turn)
	}
	_, err := fmt.Fprintln(c.out, Reply(move))
	return cmp.Or(err, c.play(move))
}

func (c *conversation) allowance(line Line) protocol.Allowance {
	if !line.Timed {
		return protocol.PlyClock.Allowance(homeworkPly, 0, c.game)
	}
	left := line.Left[line.Turn]
	c.whole = max(c.whole, left, 1)
	return c.Clock.Allowance(c.whole, left, c.game)
}
