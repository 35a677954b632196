package arena

import (
	"context"
	"errors"
	"strings"
	"time"

	"darkchess/internal/arena/process"
)

// client exchanges MGTP commands and replies with one engine.
type client struct {
	*seat
	process *process.Process
	// unresponsive is set while a command is unanswered.
	unresponsive bool
}

func connect(s *seat) (*client, error) {
	started, err := process.Start(s.words, "", isReply, s.log.add)
	return &client{seat: s, process: started}, err
}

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

func (c *client) close() process.Exit {
	c.process.NoteMemory()
	if c.unresponsive {
		return c.process.Stop(0)
	}
	c.process.Send("5 quit", time.Now().Add(exitGrace))
	return c.process.Stop(exitGrace)
}
