package runner

import (
	"context"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

// Remote plays a run's games on other machines.
type Remote interface {
	// Play calls store once with each job's game, in any order and on the caller's
	// goroutine, and stops at its first error.
	Play(ctx context.Context, jobs []arena.Job, store func(arena.Game) error) error
	Close()
}

// Run is what a [Remote] is told of its run.
type Run struct {
	Dir     string
	Header  journal.Header
	Engines arena.Engines
	// Notify shows the user a line. Only the goroutine that calls the Remote may use it.
	Notify func(text string)
}
