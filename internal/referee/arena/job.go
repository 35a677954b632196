// Package arena referees games between engines that run as processes.
//
// A [Job] says what to play, [Engines.Play] plays it with fresh processes, and
// the [Game] that comes back holds all that statistics and records need.
// referee.go runs a game of a [Variant], which applies the rules: darkchess.go has those of
// dark chess, and sidegame.go those of the others. Each link speaks one protocol, in a file
// of its own; package process, which runs the engines, knows none of them.
package arena

import (
	"cmp"
	"time"

	"darkchess/internal/protocol"
)

// Side indexes the two players of a job, whatever their colours.
type Side int

// The sides. Nobody wins a draw.
const (
	A      Side = 0
	B      Side = 1
	Nobody Side = -1
)

// Other returns the opponent of A or B.
func (s Side) Other() Side { return 1 - s }

// Job describes one game. It names engines but holds no command or path, so
// any process that knows those engines can play it.
type Job struct {
	// ID is unique within a run, and the same each time that the run is planned.
	ID string `json:"id"`
	// Group labels the games that are counted together, such as a sweep's point.
	Group string `json:"group,omitempty"`
	// Pair is shared by the two games of a group that are played on one board.
	Pair    int       `json:"pair"`
	Board   Board     `json:"board"`
	Players [2]Player `json:"players"`
	// First is the side that moves first.
	First Side `json:"first"`
	// Rules names a rule set of dark chess, or else a side game.
	Rules string `json:"rules"`
	Seed  uint64 `json:"seed,string"`
	// Deal is the seed of the face-down pieces' places, or of a side game's chance. No engine hears of it.
	Deal uint64 `json:"deal,string,omitempty"`
	// FirstOutcome is how chance falls before a side game's first move, if it does.
	FirstOutcome string `json:"first_outcome,omitempty"`
	Limits       Limits `json:"limits,omitzero"`
	// Warnings is how often each side of a side game may overrun its time. The timer then starts again.
	Warnings [2]int `json:"warnings,omitzero"`
}

// Variant returns the game that is played.
func (j Job) Variant() Variant { return VariantOf(j.Rules) }

// MoverOf returns the side that plays ply i, counted from zero.
func (j Job) MoverOf(i int) Side { return j.First ^ Side(i%2) }

// Player is an engine as it is set up for one game.
type Player struct {
	// Engine is an [Engine.Name].
	Engine string `json:"engine"`
	// Flags, such as {"--c", "0.5"}, follow the engine's command and so override
	// it. Only bundled engines take them, and the job's maker checks their values.
	// A flag that names one of the command's [Placeholders] fills that instead, in any engine.
	Flags  []string        `json:"flags,omitempty"`
	Budget protocol.Budget `json:"budget,omitzero"`
}

// The course's limits, which a zero field of [Limits] stands for.
const (
	DefaultPlyLimit     = 10 * time.Second
	DefaultStartupLimit = 30 * time.Minute
)

// Limits says how long the referee waits for an engine, and for a hopeless game.
type Limits struct {
	// Ply is the time after which a reply forfeits the game.
	Ply time.Duration `json:"ply_ns,omitempty"`
	// Clock, unless zero, is each side's time for the whole game, and replaces Ply.
	Clock time.Duration `json:"clock_ns,omitempty"`
	// Startup is the time from an engine's start until it is ready.
	Startup time.Duration `json:"startup_ns,omitempty"`
	// Adjudicate, unless zero, is the value at which the engines may agree that a game is won.
	Adjudicate float64 `json:"adjudicate,omitempty"`
	// Forgive lets each side's first fault in a game pass, unless it is a loss on time, as the judges of 2016 did.
	Forgive bool `json:"forgive,omitempty"`
}

// Check refuses limits that mean nothing in a game.
func (l Limits) Check(v Variant) error { return cmp.Or(l.checkAdjudication(v), l.checkForgiveness(v)) }

func (l Limits) startup() time.Duration { return cmp.Or(l.Startup, DefaultStartupLimit) }

// reply returns the time that an engine with a budget has for each reply.
func (l Limits) reply(b protocol.Budget) time.Duration {
	const (
		// The course's margin between 9.5 s of thought and its 10 s limit.
		margin = 500 * time.Millisecond
		// No clock runs under a playout budget, so the limit only has to catch
		// a hang, and must spare an engine a thousand times slower than usual.
		patience       = 6
		slowestPlayout = time.Millisecond
	)
	limit := min(cmp.Or(l.Ply, DefaultPlyLimit), longestWait)
	if b.Iterations > 0 {
		return patience*limit + playoutsPerIteration*b.Duration(slowestPlayout)
	}
	if b.Playouts > 0 {
		return patience*limit + b.Duration(slowestPlayout)
	}
	if b.Time > 0 {
		return max(limit, min(b.Time, longestWait)+margin)
	}
	return limit
}

// longestWait is as good as for ever, and small enough to be multiplied.
const longestWait = 365 * 24 * time.Hour
