package arena

import (
	"errors"
	"fmt"
	"time"

	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena/process"
)

// contestant is one side's engine, its limits and its log.
type contestant struct {
	// command is as the user wrote it, and words is what is started, in folder unless that is empty.
	command, folder string
	words           []string
	side            Side
	budget          protocol.Budget
	limits          Limits
	spent           time.Duration
	log             searchLog
	// version and running are what it said, and what it was seen to run, once it had started.
	version string
	running []process.Running
	watch   *watch
	// advice follows the account of a command that has no reply.
	advice string
	// joined counts the plies that were played before it was started.
	joined int
	// thinking is set while it is to move.
	thinking bool
	// The engine may overrun its time mayOverrun times, and has done so overruns times.
	mayOverrun, overruns int
}

// exitGrace is how long an engine has to exit of its own accord.
const exitGrace = time.Second

// hasGameClock is false under a budget of playouts or iterations, for which no clock runs.
func (c *contestant) hasGameClock() bool { return c.limits.Clock > 0 && c.budget.Count() == 0 }

// clock returns the time that the engine is given, and what is left of it. A
// limit for each ply starts afresh each time.
func (c *contestant) clock() (setting, left time.Duration) {
	if c.hasGameClock() {
		return c.limits.Clock, min(c.limits.Clock, longestWait) - c.spent
	}
	return c.limits.reply(c.budget), c.limits.reply(c.budget)
}

// withWarnings asks for a move. Each overrun that the engine has left starts the timer again.
func (c *contestant) withWarnings(ask func(wait time.Duration) (reply, error)) (reply, error) {
	_, left := c.clock()
	spare := c.mayOverrun - c.overruns
	answer, err := ask(left * time.Duration(1+spare))
	err = c.blameClock(err)
	if fault, is := errors.AsType[*Forfeit](err); is && fault.Cause == Late {
		c.overruns += spare + 1
	} else if spare > 0 {
		c.overruns += min(spare, int(answer.elapsed/left))
	}
	return answer, err
}

// patience is the time for anything but a move. No clock runs then, so a short
// limit for plies must not shorten it.
func (c *contestant) patience() time.Duration { return max(c.limits.reply(c.budget), DefaultPlyLimit) }

func (c *contestant) fault(cause Cause, format string, args ...any) error {
	return &Forfeit{Side: c.side, Cause: cause, Detail: fmt.Sprintf(format, args...)}
}

// blameClock turns a hang while the engine was to move into a loss on time, if a clock ran.
func (c *contestant) blameClock(err error) error {
	if fault, is := errors.AsType[*Forfeit](err); is && fault.Cause == Hang && c.budget.Count() == 0 {
		fault.Cause = Late
	}
	return err
}

// notForfeit makes a plain error of the fault of an engine that never started.
func notForfeit(err error) error {
	if fault, is := errors.AsType[*Forfeit](err); is {
		return errors.New(fault.Detail)
	}
	return err
}
