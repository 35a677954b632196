package engine

import (
	"math"
	"time"
)

// MaxThinkingTime leaves half a second of the course's ten for a busy machine.
const MaxThinkingTime = 9500 * time.Millisecond

// Budget is what the user allows for each ply. At most one field is set.
type Budget struct {
	Time     time.Duration
	Playouts int
}

// Deadline returns when a ply that starts now must end, given what the server's
// clock allows (zero if it has none). It does not apply to a playout budget.
func (b Budget) Deadline(allowance time.Duration) time.Time {
	limit := MaxThinkingTime
	if b.Time > 0 {
		limit = b.Time
	} else if allowance > 0 {
		limit = min(limit, allowance)
	}
	return time.Now().Add(limit)
}

// Limit returns how long a ply may take, with a playout counted as playoutTime.
func (b Budget) Limit(allowance, playoutTime time.Duration) time.Duration {
	if b.Playouts > 0 {
		return time.Duration(min(b.Playouts, math.MaxInt32)) * playoutTime
	}
	return time.Until(b.Deadline(allowance))
}

// Start begins a ply, and returns the test for whether its budget is spent.
func (b Budget) Start(allowance time.Duration) func(playouts int) bool {
	if b.Playouts > 0 {
		return func(playouts int) bool { return playouts >= b.Playouts }
	}
	deadline := b.Deadline(allowance)
	return func(int) bool { return time.Until(deadline) <= 0 }
}
