package arena

import (
	"errors"
	"fmt"
	"time"

	"darkchess/internal/protocol"
)

// seat is one side's engine, its limits and its log.
type seat struct {
	words  []string
	side   Side
	budget protocol.Budget
	limits Limits
	spent  time.Duration
	log    searchLog
	// The engine may overrun its time mayOverrun times, and has done so overruns times.
	mayOverrun, overruns int
}

// exitGrace is how long an engine has to exit of its own accord.
const exitGrace = time.Second

// hasGameClock is false under a budget of playouts, for which no clock runs.
func (s *seat) hasGameClock() bool { return s.limits.Clock > 0 && s.budget.Playouts == 0 }

// clock returns the time that the engine is given, and what is left of it. A
// limit for each ply starts afresh each time.
func (s *seat) clock() (setting, left time.Duration) {
	if s.hasGameClock() {
		return s.limits.Clock, s.limits.Clock - s.spent
	}
	return s.limits.reply(s.budget), s.limits.reply(s.budget)
}

// withWarnings asks for a move. Each overrun that the engine has left starts the timer again.
func (s *seat) withWarnings(ask func(wait time.Duration) (reply, error)) (reply, error) {
	_, left := s.clock()
	spare := s.mayOverrun - s.overruns
	answer, err := ask(left * time.Duration(1+spare))
	err = s.blameClock(err)
	if fault, is := errors.AsType[*Forfeit](err); is && fault.Cause == Late {
		s.overruns += spare + 1
	} else if spare > 0 {
		s.overruns += min(spare, int(answer.elapsed/left))
	}
	return answer, err
}

// patience is the time for anything but a move. No clock runs then, so a short
// limit for plies must not shorten it.
func (s *seat) patience() time.Duration { return max(s.limits.reply(s.budget), DefaultPlyLimit) }

func (s *seat) fault(cause Cause, format string, args ...any) error {
	return &Forfeit{Side: s.side, Cause: cause, Detail: fmt.Sprintf(format, args...)}
}

// blameClock turns a hang while the engine was to move into a loss on time, if a clock ran.
func (s *seat) blameClock(err error) error {
	if fault, is := errors.AsType[*Forfeit](err); is && fault.Cause == Hang && s.budget.Playouts == 0 {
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
