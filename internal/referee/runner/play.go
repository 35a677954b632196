package runner

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"

	"darkchess/internal/base/printable"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

// ErrStop is what a visitor returns to end [Runner.Play] early, without error.
var ErrStop = errors.New("stop playing")

// Play plays the jobs that the journal lacks, and calls visit with the result
// of every job, in order and on the caller's goroutine. It may be called again
// with further jobs.
//
// Games that are under way when it stops are dropped. Those that ended ahead of
// their turn stay in the journal, unvisited.
func (r *Runner) Play(ctx context.Context, jobs []arena.Job, visit func(arena.Result) error) error {
	if err := r.check(jobs); err != nil {
		return err
	}
	r.progress.begin(len(jobs))
	defer r.progress.clear()
	b := batch{Runner: r, unvisited: jobs, visit: visit}
	// The journal may hold all that the visitor needs.
	err := b.deliver(ctx)
	if err == nil {
		err = b.playRest(ctx)
	}
	switch {
	case errors.Is(err, ErrStop):
		return nil
	case err != nil && ctx.Err() != nil:
		return interruption{ctx.Err(), r.Dir(), r.journal.Len()}
	}
	return err
}

// Results is [Runner.Play] for a caller that wants a whole batch back.
func (r *Runner) Results(ctx context.Context, jobs []arena.Job) ([]arena.Result, error) {
	results := make([]arena.Result, 0, len(jobs))
	err := r.Play(ctx, jobs, func(result arena.Result) error {
		results = append(results, result)
		return nil
	})
	return results, err
}

type interruption struct {
	cause error
	dir   string
	games int
}

func (i interruption) Unwrap() error { return i.cause }

func (i interruption) Error() string {
	return fmt.Sprintf("interrupted with %s in %s; the same command (without --fresh) resumes the run", printable.Count(i.games, "game"), i.dir)
}

// check refuses a bad batch before any of it is played.
func (r *Runner) check(jobs []arena.Job) error {
	ids := make(map[string]bool, len(jobs))
	for _, job := range jobs {
		if ids[job.ID] {
			return fmt.Errorf("two games have the id %q", job.ID)
		}
		ids[job.ID] = true
		if r.options.Play == nil {
			if err := r.engines.Check(job); err != nil {
				return err
			}
		}
	}
	return nil
}

// batch is one call of [Runner.Play].
type batch struct {
	*Runner
	unvisited []arena.Job
	visit     func(arena.Result) error
	// done counts the run's games that are in the journal.
	done int
}

// deliver visits results until it comes to a job that has none yet.
func (b *batch) deliver(ctx context.Context) error {
	for len(b.unvisited) > 0 && b.journal.Has(b.unvisited[0].ID) {
		if err := ctx.Err(); err != nil {
			return err
		}
		result, err := b.journal.Result(b.unvisited[0])
		if err != nil {
			return err
		}
		b.unvisited = b.unvisited[1:]
		if b.progress.visited++; b.oldest.IsZero() || result.Started.Before(b.oldest) {
			b.oldest = result.Started
		}
		if result.Started.After(b.newest) {
			b.newest = result.Started
		}
		if err := b.visit(result); err != nil {
			return err
		}
	}
	return nil
}

func (b *batch) playRest(ctx context.Context) error {
	var pending []arena.Job
	for _, job := range b.unvisited {
		if !b.journal.Has(job.ID) {
			pending = append(pending, job)
		}
	}
	if len(pending) == 0 {
		return nil
	}
	b.done = b.progress.visited + len(b.unvisited) - len(pending)
	b.progress.show(b.done)
	if b.remote != nil {
		return b.remote.Play(ctx, pending, func(game arena.Game) error {
			if err := b.store(game); err != nil {
				return err
			}
			return b.advance(ctx)
		})
	}
	playing, cancel := context.WithCancel(b.watch.Over(ctx))
	defer cancel()
	outcomes := b.startWorkers(playing, pending)

	// Read to the end even after a failure, so that no engine is left running.
	var failure error
	for outcome := range outcomes {
		err := outcome.err
		if err == nil {
			err = b.store(outcome.game)
		}
		if err == nil && failure == nil {
			err = b.advance(ctx)
		}
		if err != nil && failure == nil {
			failure = err
			cancel()
		}
	}
	if failure == nil && len(b.unvisited) > 0 {
		return ctx.Err()
	}
	return failure
}

// advance follows a game that has just been stored.
func (b *batch) advance(ctx context.Context) error {
	err := b.deliver(ctx)
	b.done++
	b.progress.played++
	b.progress.show(b.done)
	return err
}

type outcome struct {
	game arena.Game
	err  error
}

// startWorkers plays jobs until they run out or ctx ends, then closes the channel.
func (r *Runner) startWorkers(ctx context.Context, jobs []arena.Job) <-chan outcome {
	play := r.options.Play
	if play == nil {
		play = r.engines.Play
	}
	var (
		outcomes = make(chan outcome)
		taken    atomic.Int64
		workers  sync.WaitGroup
	)
	for range min(r.workers(jobs), len(jobs)) {
		workers.Go(func() {
			for n := taken.Add(1); n <= int64(len(jobs)) && ctx.Err() == nil; n = taken.Add(1) {
				game, err := play(ctx, jobs[n-1])
				game.Job = jobs[n-1]
				outcomes <- outcome{game, err}
			}
		})
	}
	go func() {
		workers.Wait()
		close(outcomes)
	}()
	return outcomes
}

func (r *Runner) store(game arena.Game) error {
	if err := r.journal.Append(game); err != nil {
		return err
	}
	for _, p := range game.Pardons {
		r.progress.notice("Game %q: %q is forgiven a fault (%v).", game.Job.ID, game.Job.Players[p.Fault.Side].Engine, &p.Fault)
	}
	if f := game.Forfeit; f != nil {
		r.progress.notice("Game %q: %q forfeits (%v).", game.Job.ID, game.Job.Players[f.Side].Engine, f)
	}
	if !r.options.Records {
		return nil
	}
	if err := journal.WriteRecord(r.recordsFolder(), game); err != nil {
		return fmt.Errorf("cannot write a record: %w; the game is in the journal, and the same command resumes the run", err)
	}
	return nil
}
