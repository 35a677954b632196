package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"
)

// MaxThinkingTime leaves half a second of the course's ten for a busy machine.
const MaxThinkingTime = 9500 * time.Millisecond

// Budget is what an engine may spend on a ply of any game: Playouts, or else Time.
// A user's zero Budget leaves the choice to the engine. Journals store it as JSON.
type Budget struct {
	Time     time.Duration `json:"time_ns,omitempty"`
	Playouts int           `json:"playouts,omitempty"`
}

// The largest budgets that the harness offers an engine.
const (
	MaxPlayouts = 1_000_000_000
	MaxTime     = 24 * time.Hour
)

// Check says what is wrong with a user's budget, if anything.
func (b Budget) Check() error {
	switch {
	case b.Time < 0 || b.Playouts < 0:
		return errors.New("a budget cannot be negative")
	case b.Time > 0 && b.Playouts > 0:
		return errors.New("a budget is either time or playouts, not both")
	case b.Playouts > MaxPlayouts || b.Time > MaxTime:
		return fmt.Errorf("a budget of %v is too large: the most is %d playouts, or %v", b, MaxPlayouts, MaxTime)
	}
	return nil
}

// String returns "100ms a ply", "5000 playouts a ply" or "its own time".
func (b Budget) String() string {
	switch {
	case b.Playouts > 0:
		return fmt.Sprintf("%d playouts a ply", b.Playouts)
	case b.Time > 0:
		return fmt.Sprintf("%v a ply", b.Time)
	}
	return "its own time"
}

// Within cuts a user's budget to a referee's clock. The user's time overrides a
// limit for each ply, but not a game clock, which must never run out.
func (b Budget) Within(allowance Allowance) Budget {
	limit := cmp.Or(b.Time, MaxThinkingTime)
	if allowance.OfGame || allowance.Time > 0 && b.Time == 0 {
		limit = min(limit, allowance.Time)
	}
	return Budget{limit, b.Playouts}
}

// Share returns a part of the budget, in percent. It never rounds down to zero, which would leave the choice to the engine.
func (b Budget) Share(percent int) Budget {
	return Budget{max(min(1, b.Time), b.Time/100*time.Duration(percent)), max(min(1, b.Playouts), b.Playouts*percent/100)}
}

// Duration returns how long the budget lasts, with a playout counted as playoutTime.
func (b Budget) Duration(playoutTime time.Duration) time.Duration {
	if b.Playouts > 0 {
		return time.Duration(min(b.Playouts, math.MaxInt32)) * playoutTime
	}
	return b.Time
}

// Start returns the test for whether the budget is spent, in a search that does
// perPlayout units of work in the time of a playout.
func (b Budget) Start(perPlayout float64) func(work int) bool {
	if b.Playouts > 0 {
		limit := math.Floor(float64(b.Playouts) * perPlayout)
		return func(work int) bool { return float64(work) >= limit }
	}
	deadline := time.Now().Add(b.Time)
	return func(int) bool { return time.Until(deadline) <= 0 }
}
