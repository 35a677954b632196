package engine

import (
	"cmp"
	"math"
	"time"

	"darkchess/internal/protocol/seat"
)

// MaxThinkingTime leaves half a second of the course's ten for a busy machine.
const MaxThinkingTime = 9500 * time.Millisecond

// Budget is what the user allows for each ply. Of Time and Playouts at most one is set.
type Budget struct {
	Time     time.Duration
	Playouts int
	// Cancel, once it is closed, spends a budget of time at once.
	Cancel <-chan struct{}
}

// Deadline returns when a ply that starts now must end. The user's time overrides
// a limit for each ply, but not a game clock, which must never run out. It does not
// apply to a playout budget.
func (b Budget) Deadline(allowance seat.Allowance) time.Time {
	limit := cmp.Or(b.Time, MaxThinkingTime)
	if allowance.OfGame || allowance.Time > 0 && b.Time == 0 {
		limit = min(limit, allowance.Time)
	}
	return time.Now().Add(limit)
}

// Limit returns how long a ply may take, with a playout counted as playoutTime.
func (b Budget) Limit(allowance seat.Allowance, playoutTime time.Duration) time.Duration {
	if b.Playouts > 0 {
		return time.Duration(min(b.Playouts, math.MaxInt32)) * playoutTime
	}
	return time.Until(b.Deadline(allowance))
}

// Start begins a ply, and returns the test for whether its budget is spent.
func (b Budget) Start(allowance seat.Allowance) func(playouts int) bool {
	if b.Playouts > 0 {
		return func(playouts int) bool { return playouts >= b.Playouts }
	}
	deadline := b.Deadline(allowance)
	return func(int) bool {
		select {
		case <-b.Cancel:
			return true
		default:
			return time.Until(deadline) <= 0
		}
	}
}
