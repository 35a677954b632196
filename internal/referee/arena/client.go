package arena

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"time"

	"darkchess/internal/referee/arena/process"
)

// client exchanges commands and replies with one engine, over its standard streams.
type client struct {
	*contestant
	process *process.Process
	// unresponsive is set while a command is unanswered.
	unresponsive bool
	// replyRule, unless empty, says what makes a reply, in place of MGTP's rule.
	replyRule string
}

func connect(c *contestant, isReply func(line []byte) bool) (*client, error) {
	started, err := process.Start(c.words, c.folder, isReply, c.log.add)
	return &client{contestant: c, process: started}, err
}

// isReply tells replies from the boards and logs that engines also print.
func isReply(line []byte) bool {
	return len(line) > 1 && (line[0] == '=' || line[0] == '?') && '0' <= line[1] && line[1] <= '9'
}

type reply struct {
	text    string
	elapsed time.Duration
	// early is set if it was read before its command was sent.
	early bool
}

// exchange sends a command, which errors call by a name, and waits for a line that
// answers it. Whatever is the engine's fault comes back as a *Forfeit.
func (c *client) exchange(ctx context.Context, command, name string, wait time.Duration, answers func(line string) bool) (reply, error) {
	c.unresponsive = true
	sent := time.Now()
	deadline := sent.Add(wait)
	c.process.Send(command, deadline)
	details := func() string { return describeExchange(command, c.process.Output(), c.replyRule) + c.advice }
	defer c.watchWait(ctx, name, wait, details)()
	for {
		line, err := c.process.Receive(ctx, deadline)
		switch {
		case errors.Is(err, process.ErrDeadline):
			return reply{}, c.fault(Hang, "no reply to %s within %v%s", name, wait, details())
		case errors.Is(err, process.ErrClosed):
			status := c.process.Stop(exitGrace).Status
			return reply{}, c.fault(Crash, "it ended (%s) before its reply to %s%s%s", status, name, c.log.lastWords(), details())
		case err != nil:
			return reply{}, err
		case answers(line.Text):
			c.unresponsive = false
			c.process.ForgetOutput()
			return reply{line.Text, max(0, line.At.Sub(sent)), line.At.Before(sent)}, nil
		}
	}
}

// likeReply finds a line that holds a reply's start, wherever.
var likeReply = regexp.MustCompile(`.{0,80}[=?] *\d.*\n?`)

// describeExchange says what was sent, and what was ignored of the output since the last reply.
func describeExchange(sent, output, replyRule string) string {
	const shown = 160
	text := fmt.Sprintf("; it was sent %.*q", shown, sent)
	if lines := likeReply.FindAllString(output, -1); len(lines) > 0 && replyRule == "" {
		return text + fmt.Sprintf(", and %.*q was ignored: a reply is a whole line that begins with = and the command's id", shown, lines[len(lines)-1])
	}
	if strings.TrimSpace(output) == "" {
		return text + ", and printed nothing" + replyRule
	}
	return text + fmt.Sprintf(", and %q was ignored", output[max(0, len(output)-shown):]) + replyRule
}

// ask sends a command in MGTP's frame, and waits for the reply with its id.
func (c *client) ask(ctx context.Context, command string, wait time.Duration) (reply, error) {
	id, name, _ := strings.Cut(command, " ")
	name, _, _ = strings.Cut(name, " ")
	answer, err := c.exchange(ctx, command, name, wait, func(line string) bool {
		return line[1:len(line)-len(strings.TrimLeft(line[1:], "0123456789"))] == id
	})
	if err != nil {
		return reply{}, err
	}
	text := strings.TrimSpace(answer.text[1+len(id):])
	if answer.text[0] == '?' {
		return reply{}, c.fault(Refusal, "it answered %s with the failure %.200q", name, text)
	}
	return reply{text: text, elapsed: answer.elapsed}, nil
}

// greet asks the engine who it is. A failure here is no forfeit, since the
// engine never started.
func (c *client) greet(ctx context.Context) (name, version string, err error) {
	if name, err = optional(c.ask(ctx, "1 name", c.limits.startup())); err == nil {
		version, err = optional(c.ask(ctx, "2 version", c.limits.startup()))
	}
	c.noteStart(version)
	return name, version, notForfeit(err)
}

// noteStart follows an engine's first replies, by when any wrapper has started it.
func (c *client) noteStart(version string) {
	c.version, c.running = version, c.process.Running()
	c.watch.watchRunning(c.running) // while a temporary binary is still there
}

// optional forgives a failure reply to a command that a game can do without.
func optional(answer reply, err error) (string, error) {
	if fault := (*Forfeit)(nil); errors.As(err, &fault) && fault.Cause == Refusal {
		return "", nil
	}
	return answer.text, err
}

func (c *client) close() process.Exit { return c.leave("5 quit") }

func (c *client) leave(farewell string) process.Exit {
	c.process.NoteMemory()
	if c.unresponsive {
		return c.process.Stop(0)
	}
	c.process.Send(farewell, time.Now().Add(exitGrace))
	return c.process.Stop(exitGrace)
}
