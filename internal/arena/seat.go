package arena

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"darkchess/cdc"
	"darkchess/internal/arena/process"
)

// mode is the prefix of a command that names its protocol.
type mode string

const (
	mgtpMode   mode = ""
	fileMode   mode = "file:"
	socketMode mode = "socket:"
)

// Mode returns the prefix of the engine's command that names its protocol. MGTP has none.
func (e Engine) Mode() string { return string(e.mode()) }

func (e Engine) mode() mode {
	for _, m := range []mode{fileMode, socketMode} {
		if strings.HasPrefix(e.Command, string(m)) {
			return m
		}
	}
	return mgtpMode
}

// link speaks a protocol to one engine for one game. Whatever is the engine's
// fault comes back as a *Forfeit.
type link interface {
	setUp(ctx context.Context, t *table) error
	// genmove gets a move, which may yet be illegal, and the time that it took.
	genmove(ctx context.Context, t *table) (cdc.Move, time.Duration, error)
	// announce tells the engine of the last ply, its own included.
	announce(ctx context.Context, t *table) error
	// close ends the engine. Its seat's log is complete afterwards.
	close() process.Exit
}

// open starts an engine. Its errors are no forfeits.
func (m mode) open(ctx context.Context, s *seat) (link, error) {
	switch m {
	case fileMode:
		return openFiles(s)
	case socketMode:
		return openSocket(ctx, s)
	}
	c, err := connect(s)
	if err != nil {
		return nil, err
	}
	_, _, err = c.greet(ctx)
	return c, err
}

// table is all that the engines may know of a game.
type table struct {
	game      *cdc.Game
	board     string // its name
	first     Side
	names     [2]string // the first mover's first
	started   time.Time
	elapsed   []time.Duration // for each ply
	lastMover *seat
}

// seat is one side's engine, its limits and its log.
type seat struct {
	words  []string
	side   Side
	budget Budget
	limits Limits
	spent  time.Duration
	log    searchLog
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
