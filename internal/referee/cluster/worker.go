package cluster

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"
	"golang.org/x/sync/semaphore"

	"darkchess/internal/referee/arena"
)

// Joiner returns what does a run's jobs on this worker, or why the worker must stay out.
type Joiner func(needs, attachment []byte) (Handler, error)

// Handler turns a job's JSON into its result. Several goroutines call it at once.
type Handler func(ctx context.Context, job []byte) (result any, err error)

// ErrBadJob marks a [Handler]'s error that another try would only repeat.
var ErrBadJob = errors.New("the job is refused")

// Worker does the jobs of every run on a server for which it has what the run needs.
type Worker struct {
	Name string
	// Engines are the only programs that it starts.
	Engines arena.Engines
	// Protocols are those that it speaks besides that of matches.
	Protocols map[string]Joiner
	// Slots is the number of games at once. One whose engines have more threads takes more slots.
	Slots int
	// Idle, unless zero, is how long it waits without a job before it leaves.
	Idle time.Duration
	// Log is called from several goroutines.
	Log func(text string)
	// Play, unless nil, replaces [arena.Engines.Play].
	Play func(context.Context, arena.Job) (arena.Game, error)
}

// shift is a worker at work.
type shift struct {
	Worker
	*Connection
	joiners map[string]Joiner
	// runs holds those that it has joined. lastBusy is in Unix nanoseconds.
	runs     atomic.Pointer[[]*joinedRun]
	lastBusy atomic.Int64
	// cores has one for each slot.
	cores *semaphore.Weighted
}

// joinedRun is a run that the worker takes jobs from.
type joinedRun struct {
	queue     queue
	stream    jetstream.Stream
	jobs      jetstream.Consumer
	handle    Handler
	hasBucket bool

	mutex sync.Mutex
	// failed holds the jobs that have failed here since the last one that did not.
	failed map[string]bool
	left   atomic.Bool
}

// noteResult reports whether the worker now leaves the run. One that is broken
// would otherwise use up every job's tries while the others are busy.
func (r *joinedRun) noteResult(id string, err error) (leaves bool) {
	const mostFailures = 3
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if r.failed[id] = true; err == nil {
		clear(r.failed)
	}
	return len(r.failed) >= mostFailures && !r.left.Swap(true)
}

// lookInterval is how often a worker looks for new runs.
const lookInterval = 500 * time.Millisecond

// Work plays until ctx ends or it has been idle, and then hands its jobs back.
func (w Worker) Work(ctx context.Context, c *Connection) error {
	for _, e := range w.Engines {
		if err := checkPlain(e); err != nil {
			return err
		}
	}
	s := &shift{Worker: w, Connection: c, cores: semaphore.NewWeighted(int64(w.Slots))}
	s.joiners = map[string]Joiner{matchProtocol: s.joinMatch}
	maps.Copy(s.joiners, w.Protocols)
	s.runs.Store(new([]*joinedRun))
	s.lastBusy.Store(time.Now().UnixNano())
	working, stop := context.WithCancel(ctx)
	var slots sync.WaitGroup
	defer slots.Wait()
	defer stop()
	for range w.Slots {
		slots.Go(func() { s.fillSlot(working) })
	}
	known := map[string]*joinedRun{}
	for looked := (time.Time{}); w.Idle == 0 || time.Since(time.Unix(0, s.lastBusy.Load())) < w.Idle; {
		if time.Since(looked) >= lookInterval {
			looked, known = time.Now(), s.look(ctx, known)
		}
		if err := c.pause(ctx); ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
	}
	w.Log(fmt.Sprintf("No job for %v.", w.Idle))
	return nil
}

// look lists the runs on the server. One that turned the worker away maps to nil.
func (s *shift) look(ctx context.Context, known map[string]*joinedRun) map[string]*joinedRun {
	listing, cancel := context.WithTimeout(ctx, requestTime)
	defer cancel()
	var listed []*jetstream.StreamInfo
	streams := s.js.ListStreams(listing, jetstream.WithStreamListSubject(allSubjects))
	for info := range streams.Info() {
		listed = append(listed, info)
	}
	if streams.Err() != nil {
		return known
	}
	now, joined := map[string]*joinedRun{}, []*joinedRun{}
	for _, info := range listed {
		key := fmt.Sprint(info.Config.Name, info.Created.UnixNano())
		run, seen := known[key]
		if !seen {
			var err error
			if run, err = s.join(ctx, info.Config); err != nil {
				continue // its consumer may not be there yet
			}
		}
		if now[key] = run; run != nil && !run.left.Load() {
			joined = append(joined, run)
		}
	}
	s.runs.Store(&joined)
	return now
}

// join returns nil for a run that turns the worker away, and tells both sides why.
func (s *shift) join(ctx context.Context, config jetstream.StreamConfig) (run *joinedRun, err error) {
	run = &joinedRun{queue: queue(config.Name), failed: map[string]bool{}}
	turnAway := func(reason error) {
		s.report(run.queue, fmt.Sprintf("%s is turned away from %s: %v.", s.Name, run.queue, reason))
	}
	joiner, spoken := s.joiners[config.Metadata[protocolKey]]
	if !spoken {
		turnAway(fmt.Errorf("the run speaks protocol %q, and this worker %q", config.Metadata[protocolKey], slices.Sorted(maps.Keys(s.joiners))))
		return nil, nil
	}
	if run.stream, err = s.js.Stream(ctx, config.Name); err == nil {
		run.jobs, err = run.stream.Consumer(ctx, jobConsumer)
	}
	var attachment []byte
	if name := config.Metadata[attachmentKey]; err == nil && name != "" {
		run.hasBucket = true
		attachment, err = s.download(ctx, run.queue, name)
	}
	if err != nil {
		return nil, err
	}
	if run.handle, err = joiner([]byte(config.Metadata[needsKey]), attachment); err != nil {
		turnAway(err)
		return nil, nil
	}
	s.Log(fmt.Sprintf("Joined %s.", run.queue))
	return run, nil
}

func (s *shift) report(q queue, text string) {
	s.Log(text)
	_ = s.nats.Publish(q.notices(), []byte(text)) // the log has it in any case
}

// fillSlot takes a job only when it can start it, so that none waits behind a busy worker.
func (s *shift) fillSlot(ctx context.Context) {
	for turn := 0; ctx.Err() == nil; turn++ {
		runs := *s.runs.Load()
		if len(runs) == 0 || runs[turn%len(runs)].left.Load() {
			_ = s.pause(ctx)
			continue
		}
		run := runs[turn%len(runs)]
		// The pull must end with ctx, or it could take a job that another slot hands back.
		pulling, cancel := context.WithTimeout(ctx, max(2*lookInterval/time.Duration(len(runs)), retryDelay))
		message, err := run.jobs.Next(jetstream.FetchContext(pulling))
		cancel()
		if err == nil {
			s.serve(ctx, run, message)
		} else if !errors.Is(err, nats.ErrTimeout) {
			_ = s.pause(ctx)
		}
	}
}
