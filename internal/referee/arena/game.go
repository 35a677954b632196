package arena

import (
	"fmt"
	"time"

	"darkchess/cdc"
)

// Game is a job as it was played.
type Game struct {
	Result
	// Plies stays last: a journal's fast reader stops where it begins.
	Plies []Ply `json:"plies"`
}

// Result is all of a game but its plies, which is enough for statistics.
// Its arrays are indexed by [Side].
type Result struct {
	Job Job `json:"job"`
	// Worker names the machine that played the game, if it was not the run's own.
	Worker   string        `json:"worker,omitempty"`
	Started  time.Time     `json:"started"`
	Duration time.Duration `json:"duration_ns"`
	// Ending names the rule that ended the game, or is [Forfeited], [Resigned] or [Adjudicated].
	Ending string `json:"ending"`
	Winner Side   `json:"winner"`
	// Red is the side that had the red pieces, or the first if no flip decided it. In a
	// side game it had the colour that begins.
	Red Side `json:"red"`
	// Scores are the homework's points. In a side game they are [Result.Points].
	Scores [2]float64 `json:"scores"`
	// Luck is what the flips gave A, in [Result.Points]: see package luck. The first release left it out.
	Luck    float64  `json:"luck,omitempty"`
	Forfeit *Forfeit `json:"forfeit,omitempty"`
	Pardons []Pardon `json:"pardons,omitempty"`
	// Warnings counts the overruns of time, under [Job.Warnings].
	Warnings [2]int   `json:"warnings,omitzero"`
	Usage    [2]Usage `json:"usage"`
	// MovesDigest tells games apart without their plies. A journal fills it in when it leaves those out.
	MovesDigest uint64 `json:"-"`
}

// The endings that no rule of a game gives.
const (
	Forfeited   = "forfeit"      // an engine was at fault
	Resigned    = "resignation"  // an engine gave up
	Adjudicated = "adjudication" // see [Limits.Adjudicate]
)

// ColorOf returns the colour of A or B.
func (r Result) ColorOf(s Side) cdc.Color {
	if s == r.Red {
		return cdc.Red
	}
	return cdc.Black
}

// Points returns 1 for a side's win, 1/2 for a draw and 0 for its loss.
func (r Result) Points(s Side) float64 {
	switch r.Winner {
	case s:
		return 1
	case Nobody:
		return 0.5
	}
	return 0
}

// Length returns the number of plies.
func (r Result) Length() int { return r.Usage[A].Plies + r.Usage[B].Plies }

// Ply is one move and what it cost.
type Ply struct {
	// Move is followed by what chance then did, as in "a1(K)" for a flip or "c3-d2 5" for a die.
	Move string `json:"move"`
	// Elapsed runs from the request to the reply.
	Elapsed time.Duration `json:"ns"`
	// Figures are the numbers that the engine gave, such as value and playouts.
	Figures map[string]float64 `json:"figures,omitempty"`
	// PV is the line that the engine expected, as moves with spaces between.
	PV string `json:"pv,omitempty"`
	// Visits is how often a tree search visited each move, as in "b2-b3:120 c4-c5:30".
	Visits string `json:"visits,omitempty"`
}

// Usage is what one engine spent. A figure that nothing reported is zero.
type Usage struct {
	Plies    int           `json:"plies"`
	Thinking time.Duration `json:"thinking_ns"`
	Slowest  time.Duration `json:"slowest_ns"`
	// A tree search runs Iterations, in which it plays Playouts or evaluates Positions. Alpha-beta visits Nodes.
	Iterations int64         `json:"iterations,omitempty"`
	Playouts   int64         `json:"playouts,omitempty"`
	Positions  int64         `json:"positions,omitempty"`
	Nodes      int64         `json:"nodes,omitempty"`
	CPU        time.Duration `json:"cpu_ns,omitempty"`
	// PeakMemory is in bytes.
	PeakMemory int64 `json:"peak_bytes,omitempty"`
}

// Add merges the usage of another game or ply into u.
func (u *Usage) Add(more Usage) {
	u.Plies += more.Plies
	u.Thinking += more.Thinking
	u.Slowest = max(u.Slowest, more.Slowest)
	u.Iterations += more.Iterations
	u.Playouts += more.Playouts
	u.Positions += more.Positions
	u.Nodes += more.Nodes
	u.CPU += more.CPU
	u.PeakMemory = max(u.PeakMemory, more.PeakMemory)
}

// MeanPly returns the mean time of a ply, or zero if there was none.
func (u Usage) MeanPly() time.Duration {
	return u.Thinking / time.Duration(max(1, u.Plies))
}

// Cause is the kind of fault that forfeits a game.
type Cause string

// The causes.
const (
	Crash   Cause = "crash"   // the process ended
	Late    Cause = "time"    // no move within the limit
	Hang    Cause = "hang"    // no reply where no clock runs
	Illegal Cause = "illegal" // a reply that is no legal move
	Refusal Cause = "refusal" // a failure reply to a command that the game needs
)

// Forfeit says who lost by a fault, and why.
type Forfeit struct {
	Side   Side   `json:"side"`
	Cause  Cause  `json:"cause"`
	Detail string `json:"detail"`
}

// Error returns the cause and its detail.
func (f *Forfeit) Error() string { return fmt.Sprintf("%s: %s", f.Cause, f.Detail) }
