package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"darkchess/internal/arena/process"
)

// client exchanges MGTP commands and replies with one engine.
type client struct {
	process        *process.Process
	program        string
	log            searchLog
	side           Side
	budget         Budget
	startup, limit time.Duration
	// unresponsive is set while a command is unanswered.
	unresponsive bool
}

// exitGrace is how long an engine has to exit of its own accord.
const exitGrace = time.Second

func connect(words []string, side Side, budget Budget, limits Limits) (*client, error) {
	c := &client{program: words[0], side: side, budget: budget, startup: limits.startup(), limit: limits.reply(budget)}
	var err error
	if c.process, err = process.Start(words, isReply, c.log.add); err != nil {
		return nil, err
	}
	return c, nil
}

// patience is the time for a command other than genmove. No clock runs then,
// so a short limit for plies must not shorten it.
func (c *client) patience() time.Duration { return max(c.limit, DefaultPlyLimit) }

// isReply tells replies from the boards and logs that engines also print.
func isReply(line []byte) bool {
	return len(line) > 1 && (line[0] == '=' || line[0] == '?') && '0' <= line[1] && line[1] <= '9'
}

type reply struct {
	text    string
	elapsed time.Duration
}

// ask sends a command and waits for the reply with its id. Whatever is the
// engine's fault comes back as a *Forfeit.
func (c *client) ask(ctx context.Context, command string, wait time.Duration) (reply, error) {
	id, name, _ := strings.Cut(command, " ")
	name, _, _ = strings.Cut(name, " ")
	c.unresponsive = true
	sent := time.Now()
	deadline := sent.Add(wait)
	c.process.Send(command, deadline)
	for {
		line, err := c.process.Receive(ctx, deadline)
		switch {
		case errors.Is(err, process.ErrDeadline):
			return reply{}, c.fault(Hang, "no reply to %s within %v", name, wait)
		case errors.Is(err, process.ErrClosed):
			status := c.process.Stop(exitGrace).Status
			return reply{}, c.fault(Crash, "it ended (%s) before its reply to %s%s", status, name, c.log.lastWords())
		case err != nil:
			return reply{}, err
		}
		text := strings.TrimLeft(line.Text[1:], "0123456789")
		if line.Text[1:len(line.Text)-len(text)] != id {
			continue
		}
		c.unresponsive = false
		if text = strings.TrimSpace(text); line.Text[0] == '?' {
			return reply{}, c.fault(Refusal, "it answered %s with the failure %.200q", name, text)
		}
		return reply{text, max(0, line.At.Sub(sent))}, nil
	}
}

// optional forgives a failure reply to a command that a game can do without.
func optional(answer reply, err error) (string, error) {
	if fault := (*Forfeit)(nil); errors.As(err, &fault) && fault.Cause == Refusal {
		return "", nil
	}
	return answer.text, err
}

func (c *client) fault(cause Cause, format string, args ...any) error {
	return &Forfeit{Side: c.side, Cause: cause, Detail: fmt.Sprintf(format, args...)}
}

// close ends the engine. Its log is complete afterwards.
func (c *client) close() process.Exit {
	c.process.NoteMemory()
	if c.unresponsive {
		return c.process.Stop(0)
	}
	c.process.Send("5 quit", time.Now().Add(exitGrace))
	return c.process.Stop(exitGrace)
}
