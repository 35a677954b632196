// Package runner plays jobs on several workers into a journal.
//
// Callers get each result from the journal, in the order of their jobs, whether
// it was played just now or by an earlier process. So a study that is
// deterministic needs no state of its own to resume, and its results do not
// depend on the number of workers.
package runner

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"darkchess/internal/base/printable"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/journal"
)

// Options says where and how a run is played. None of it changes the games.
type Options struct {
	// Dir is the run's folder. By default it is runs/COMMAND-DIGEST, where the
	// digest is of the [Plan]: the same plan resumes, and another never collides.
	Dir string
	// Fresh moves an earlier run in Dir aside instead of resuming it.
	Fresh bool
	// DryRun writes nothing. Such a run can estimate its work, but not play it.
	DryRun bool
	// Workers is how many games are played at once; by default, as many as have cores for their threads.
	Workers int
	// Records also writes each game in the course's layout, under Dir.
	Records bool
	// Progress receives the progress bar and notices. It may be nil.
	Progress io.Writer
	// Reprinted, unless nil, is given a sentence for the user by [Runner.Close], if all results
	// came from the journal. A checksum cannot see all that an engine reads, so they may be stale.
	Reprinted func(sentence string)
	// Play replaces the plan's [arena.Engines.Play], and then nothing checks the
	// jobs. Workers call it concurrently.
	Play func(context.Context, arena.Job) (arena.Game, error)
	// Remote, unless nil, returns what plays the games in place of this machine.
	// Workers then only scales the estimates.
	Remote func(Run) Remote
}

// Plan is all that decides a run's games.
type Plan struct {
	// Command names the kind of run, such as "match".
	Command string
	Seed    uint64
	// Settings is stored as JSON, and must be the same for the run to resume.
	Settings any
	Engines  arena.Engines
	// Extensible, unless empty, is a key of Settings that says only when to stop. A run
	// with another value for it is resumed, and its journal keeps the first.
	Extensible string
	// Defaults becomes [journal.Plan.Defaults].
	Defaults map[string]string
}

// Runner is an open run. One goroutine at a time may use it.
type Runner struct {
	options  Options
	engines  arena.Engines
	journal  *journal.Journal
	progress *progress
	watch    arena.Watch
	// oldest and newest are when the games began that have been visited.
	oldest, newest time.Time
	capped         bool
	remote         Remote // or nil
}

// Open starts or resumes a run.
func Open(plan Plan, options Options) (*Runner, error) {
	if options.Workers < 0 {
		return nil, fmt.Errorf("cannot play on %d workers", options.Workers)
	}
	settings, err := json.Marshal(plan.Settings)
	if err != nil {
		return nil, err
	}
	stored := journal.Plan{Command: plan.Command, Seed: plan.Seed, Settings: settings, Engines: plan.Engines}
	if options.Dir == "" {
		if options.Dir, err = defaultDir(stored, plan.Extensible); err != nil {
			return nil, err
		}
	}
	if earlier, found := extended(options.Dir, stored, plan.Extensible); found && !options.Fresh {
		stored.Settings = earlier.Settings
	}
	stored.Defaults = plan.Defaults
	r := &Runner{options: options, engines: plan.Engines, progress: newProgress(options.Progress)}
	r.watch.Tell = func(text string) { r.progress.notice("%s", text) }
	if err := r.makeRoom(); err != nil {
		return nil, err
	}
	open := journal.Open
	if options.DryRun {
		open = journal.Inspect
	}
	r.journal, err = open(options.Dir, stored)
	if errors.Is(err, journal.ErrOtherPlan) {
		err = fmt.Errorf("%w. Choose another --out, or add --fresh to move that run aside", err)
	}
	if err != nil {
		return nil, err
	}
	if options.Records && !options.DryRun {
		if err := r.journal.RestoreRecords(r.recordsFolder()); err != nil {
			return nil, errors.Join(err, r.Close())
		}
	}
	if options.Remote != nil && !options.DryRun {
		r.remote = options.Remote(Run{options.Dir, r.journal.Header, plan.Engines, r.watch.Tell})
	}
	if n := r.journal.Len(); n > 0 {
		r.progress.notice("Resuming %s, which holds %s (--fresh starts again).", options.Dir, printable.Count(n, "game"))
	}
	return r, nil
}

// Dir returns the run's folder.
func (r *Runner) Dir() string { return r.options.Dir }

func (r *Runner) recordsFolder() string { return filepath.Join(r.Dir(), journal.RecordsFolder) }

// Header returns the journal's header, which is an earlier process's if the run was resumed.
func (r *Runner) Header() journal.Header { return r.journal.Header }

// Close clears the progress bar and closes the journal. It may be called again.
func (r *Runner) Close() error {
	r.progress.clear()
	if r.options.Reprinted != nil && r.progress.played == 0 && r.progress.visited > 0 {
		r.options.Reprinted(fmt.Sprintf("Nothing was played: these results are of %s in %s, played %s. --fresh plays again.",
			printable.Count(r.progress.visited, "game"), r.Dir(), period(r.oldest, r.newest)))
		r.options.Reprinted = nil
	}
	if r.remote != nil {
		r.remote.Close()
	}
	return r.journal.Close()
}

func period(from, to time.Time) string {
	const layout = "2006-01-02 15:04 MST"
	first, last := from.Local().Format(layout), to.Local().Format(layout)
	if first == last {
		return "at " + first
	}
	return "from " + first + " to " + last
}

// Cores returns the number of cores that this process may use, within any
// limit that a container sets.
func Cores() int { return min(runtime.NumCPU(), runtime.GOMAXPROCS(0)) }

// workers returns how many of these jobs to play at once. Under a clock every thread
// that thinks gets a core: fewer would starve the engines and lose games on time.
func (r *Runner) workers(jobs []arena.Job) int {
	if r.remote != nil {
		return max(1, r.options.Workers)
	}
	each := 1
	for _, job := range jobs {
		each = max(each, r.engines.Cores(job))
	}
	fit := max(1, Cores()/each)
	wanted := cmp.Or(r.options.Workers, fit)
	if wanted*each <= Cores() || !slices.ContainsFunc(jobs, r.engines.Timed) {
		return wanted
	}
	switch {
	case r.capped:
	case each > Cores():
		r.progress.notice("A game has %d threads that think at once, but only %s: the engines will slow each other.", each, printable.Count(Cores(), "core"))
	default:
		r.progress.notice("Playing %s at once, not %d: under a clock each game needs %s.", printable.Count(fit, "game"), wanted, printable.Count(each, "core"))
	}
	r.capped = true
	return fit
}

// Expect tells the progress bar how many games all batches will have together,
// or at most. Without it the bar grows with each batch.
func (r *Runner) Expect(games int) { r.progress.total = games }

// Status sets a short text beside the progress bar, such as a running score.
func (r *Runner) Status(text string) { r.progress.status = text }
