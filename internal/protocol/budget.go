package protocol

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"
)

// MaxThinkingTime leaves half a second of the course's ten for a busy machine.
const MaxThinkingTime = 9500 * time.Millisecond

// Budget is what an engine may spend on a ply of any game: Playouts, Iterations, or else Time.
// A user's zero Budget leaves the choice to the engine. Journals store it as JSON.
type Budget struct {
	Time     time.Duration `json:"time_ns,omitempty"`
	Playouts int           `json:"playouts,omitempty"`
	// Iterations is the exact number of a tree search's. To an engine with no tree it means Playouts.
	Iterations int `json:"iterations,omitempty"`
}

// Count returns the playouts or iterations of a budget that uses no clock, and zero for any other.
func (b Budget) Count() int { return cmp.Or(b.Playouts, b.Iterations) }

// Untimed returns the budget without its time.
func (b Budget) Untimed() Budget { return Budget{Playouts: b.Playouts, Iterations: b.Iterations} }

// Flag returns the name and the value of the engines' flag that sets the budget. The name is empty for a zero budget.
func (b Budget) Flag() (name, value string) {
	switch {
	case b.Playouts > 0:
		return "playouts", strconv.Itoa(b.Playouts)
	case b.Iterations > 0:
		return "iterations", strconv.Itoa(b.Iterations)
	case b.Time > 0:
		return "time", b.Time.String()
	}
	return "", ""
}

// BudgetFlags are the names that [Budget.Flag] gives.
var BudgetFlags = []string{"time", "playouts", "iterations"}

// The largest budgets that the harness offers an engine.
const (
	MaxPlayouts = 1_000_000_000
	MaxTime     = 24 * time.Hour
)

// Check says what is wrong with a user's budget, if anything.
func (b Budget) Check() error {
	switch {
	case b.Time < 0 || b.Playouts < 0 || b.Iterations < 0:
		return errors.New("a budget cannot be negative")
	case b.Time > 0 && b.Playouts > 0:
		return errors.New("a budget is either time or playouts, not both")
	case b.Iterations > 0 && (b.Time > 0 || b.Playouts > 0):
		return errors.New("a budget of iterations cannot have time or playouts as well")
	case b.Count() > MaxPlayouts || b.Time > MaxTime:
		return fmt.Errorf("a budget of %v is too large: the most is %d playouts or iterations, or %v", b, MaxPlayouts, MaxTime)
	}
	return nil
}

// String returns "100ms a ply", "5000 playouts a ply" or "its own time".
func (b Budget) String() string {
	switch {
	case b.Playouts > 0:
		return fmt.Sprintf("%d playouts a ply", b.Playouts)
	case b.Iterations > 0:
		return fmt.Sprintf("%d iterations a ply", b.Iterations)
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
	b.Time = limit
	return b
}

// Share returns a part of the budget, in percent. It never rounds down to zero, which would leave the choice to the engine.
func (b Budget) Share(percent int) Budget {
	part := func(count int) int { return max(min(1, count), count*percent/100) }
	return Budget{max(min(1, b.Time), b.Time/100*time.Duration(percent)), part(b.Playouts), part(b.Iterations)}
}

// Duration returns how long the budget lasts, with a playout counted as playoutTime.
func (b Budget) Duration(playoutTime time.Duration) time.Duration {
	if b.Count() > 0 {
		return time.Duration(min(b.Count(), math.MaxInt32)) * playoutTime
	}
	return b.Time
}

// PlayoutTime is about what a playout of dark chess takes. It converts budgets, which must not depend on the machine.
const PlayoutTime = 1500 * time.Nanosecond

// Work returns the budget's size in playouts of dark chess.
func (b Budget) Work() int { return int(b.Duration(PlayoutTime) / PlayoutTime) }

// Start returns the test for whether the budget is spent, in a search that does
// perPlayout units of work in the time of a playout.
func (b Budget) Start(perPlayout float64) func(work int) bool {
	if b.Count() > 0 {
		limit := math.Floor(float64(b.Count()) * perPlayout)
		return func(work int) bool { return float64(work) >= limit }
	}
	deadline := time.Now().Add(b.Time)
	return func(int) bool { return time.Until(deadline) <= 0 }
}
