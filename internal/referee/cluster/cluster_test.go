package cluster

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"darkchess/internal/experiment/paired"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/arena/scripted"
	"darkchess/internal/referee/cluster/natstest"
	"darkchess/internal/referee/runner"
)

func TestMain(m *testing.M) {
	scripted.Main()
	// These tests mostly wait, so more of them can run at once than there are cores.
	_ = flag.Set("test.parallel", "8")
	os.Exit(m.Run())
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("error = %v, want one with %q", err, text)
	}
}

func until(t testing.TB, what string, condition func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !condition(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("never:", what)
		}
	}
}

var modelEngines = arena.Engines{{Name: "agent", Command: "agent", Program: "darkchess-agent", Version: "1", Checksum: "abc"}}

// sharedLog is a log that several goroutines write.
type sharedLog struct {
	mutex sync.Mutex
	text  strings.Builder
}

func (l *sharedLog) Write(data []byte) (int, error) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return l.text.Write(data)
}

func (l *sharedLog) has(text string) bool {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return strings.Contains(l.text.String(), text)
}

// farm is a server, with the log of its coordinator.
type farm struct {
	testing.TB
	*natstest.Server
	engines arena.Engines
	ackWait time.Duration
	log     sharedLog
}

func newFarm(t testing.TB) *farm {
	return &farm{TB: t, Server: natstest.Start(t), engines: modelEngines, ackWait: time.Second}
}

func (f *farm) connect() *Connection {
	connection, err := Connect(f.Context(), Access{URL: f.URL()})
	check(f, err)
	f.Cleanup(connection.Close)
	return connection
}

// hire starts a worker, and returns what makes it leave.
func (f *farm) hire(w Worker, log io.Writer) (dismiss func()) {
	if w.Name, w.Slots = "hand", max(1, w.Slots); w.Engines == nil {
		w.Engines = f.engines
	}
	w.Log = func(text string) { fmt.Fprintln(log, text) }
	ctx, cancel := context.WithCancel(f.Context())
	connection, done := f.connect(), make(chan struct{})
	go func() {
		defer close(done)
		if err := w.Work(ctx, connection); err != nil {
			f.Error(err)
		}
	}()
	dismiss = func() { cancel(); <-done }
	f.Cleanup(dismiss)
	return dismiss
}

func (f *farm) open() *runner.Runner {
	run, err := runner.Open(runner.Plan{Engines: f.engines}, runner.Options{Dir: f.TempDir(), Progress: &f.log, Remote: f.connect().Coordinate(f.ackWait)})
	check(f, err)
	f.Cleanup(func() { check(f, run.Close()) })
	return run
}

func (f *farm) jobs(pairs int, flags ...string) []arena.Job {
	player := arena.Player{Engine: f.engines[0].Name, Flags: flags}
	return paired.Pairing{Variant: arena.VariantOf("hw2"), Players: [2]arena.Player{player, player}}.Jobs([]arena.Board{paired.BoardSet{Variant: arena.VariantOf("hw2")}.Deal(0)}, pairs)
}

// queued counts the server's messages, or gives -1 if it has no stream.
func (f *farm) queued(c *Connection) int {
	count := -1
	for info := range c.js.ListStreams(f.Context(), jetstream.WithStreamListSubject(allSubjects)).Info() {
		count = int(info.State.Msgs)
	}
	return count
}

// counting plays a job in some time, or until it is stopped.
func counting(started, stopped *atomic.Int32, length func(arena.Job) time.Duration) func(context.Context, arena.Job) (arena.Game, error) {
	return func(ctx context.Context, job arena.Job) (arena.Game, error) {
		started.Add(1)
		select {
		case <-time.After(length(job)):
			return arena.Game{}, nil
		case <-ctx.Done():
			stopped.Add(1)
			return arena.Game{}, ctx.Err()
		}
	}
}

func TestAGameLongerThanTheAckWaitIsPlayedOnce(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.ackWait = 2 * time.Second
	var started, stopped atomic.Int32
	f.hire(Worker{Slots: 4, Play: counting(&started, &stopped, func(arena.Job) time.Duration { return 5 * time.Second })}, io.Discard)
	results, err := f.open().Results(t.Context(), f.jobs(1))
	if err != nil || len(results) != 2 || results[0].Worker != "hand" || started.Load() != 2 {
		t.Errorf("%d games began, for the results %+v (%v)", started.Load(), results, err)
	}
}

func TestWorkersThatLeaveHandTheirGameBackAndUseUpNoTry(t *testing.T) {
	t.Parallel()
	const leavers = maxTries + 1
	f := newFarm(t)
	f.ackWait = time.Hour // so that only handing it back can free the job
	var started, stopped atomic.Int32
	done, run := make(chan error, 1), f.open()
	go func() { done <- run.Play(t.Context(), f.jobs(1)[:1], func(arena.Result) error { return nil }) }()
	for n := range int32(leavers) {
		dismiss := f.hire(Worker{Play: counting(&started, &stopped, func(arena.Job) time.Duration { return time.Hour })}, io.Discard)
		until(t, "the game begins", func() bool { return started.Load() > n || len(done) > 0 })
		dismiss()
	}
	f.hire(Worker{Play: counting(&started, &stopped, func(arena.Job) time.Duration { return 0 })}, io.Discard)
	if err := <-done; err != nil || started.Load() != leavers+1 {
		t.Errorf("%d games began (%v)", started.Load(), err)
	}
}

func TestAJobThatKeepsFailingIsReported(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	var tries atomic.Int32
	f.hire(Worker{Play: func(context.Context, arena.Job) (arena.Game, error) {
		tries.Add(1)
		return arena.Game{}, errors.New("no disk")
	}}, io.Discard)
	_, err := f.open().Results(t.Context(), f.jobs(1)[:1])
	if wantError(t, err, `game "0001a": given up after 5 tries, last on hand: no disk`); tries.Load() != maxTries {
		t.Errorf("%d tries", tries.Load())
	}
}

func TestABrokenWorkerLeavesTheRunToTheOthers(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	f.ackWait = 3 * time.Second
	f.hire(Worker{Play: func(context.Context, arena.Job) (arena.Game, error) { return arena.Game{}, errors.New("rebuilt") }}, io.Discard)
	done, run := make(chan error), f.open()
	go func() { done <- run.Play(t.Context(), f.jobs(5), func(arena.Result) error { return nil }) }()
	until(t, "it leaves", func() bool { return f.log.has("since it fails at every game: rebuilt") })
	f.hire(Worker{Play: func(context.Context, arena.Job) (arena.Game, error) { return arena.Game{}, nil }}, io.Discard)
	check(t, <-done)
}

func TestJobsThatTheServerLostAreSentAgain(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	done, run, observer := make(chan error), f.open(), f.connect()
	go func() { done <- run.Play(t.Context(), f.jobs(1), func(arena.Result) error { return nil }) }()
	until(t, "the jobs are queued", func() bool { return f.queued(observer) == 2 })
	stream, err := observer.js.Stream(t.Context(), <-observer.js.StreamNames(t.Context()).Name())
	check(t, err)
	check(t, stream.Purge(t.Context()))
	f.hire(Worker{Play: func(context.Context, arena.Job) (arena.Game, error) { return arena.Game{}, nil }}, io.Discard)
	check(t, <-done)
}

func TestStoppingEarlyWithdrawsTheJobs(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	var started, stopped atomic.Int32
	f.hire(Worker{Slots: 2, Play: counting(&started, &stopped, func(job arena.Job) time.Duration {
		return map[bool]time.Duration{true: 300 * time.Millisecond, false: time.Hour}[job.ID == "0001a"]
	})}, io.Discard)
	run, observer := f.open(), f.connect()
	check(t, run.Play(t.Context(), f.jobs(100), func(arena.Result) error { return runner.ErrStop }))
	until(t, "the games under way stop", func() bool { return stopped.Load() == started.Load()-1 && f.queued(observer) == 0 })
	check(t, run.Close())
	if started.Load() > 3 || stopped.Load() == 0 || f.queued(observer) != -1 {
		t.Errorf("%d games began, and the server holds %d messages", started.Load(), f.queued(observer))
	}
}

func TestAWorkerWithAnotherVersionIsTurnedAway(t *testing.T) {
	t.Parallel()
	f, other := newFarm(t), modelEngines[0]
	other.Version = "1+tables"
	var (
		workerLog        sharedLog
		started, stopped atomic.Int32
	)
	f.hire(Worker{Engines: arena.Engines{other}, Play: counting(&started, &stopped, func(arena.Job) time.Duration { return 0 })}, &workerLog)
	ctx, cancel := context.WithCancel(t.Context())
	done, run := make(chan error), f.open()
	go func() { done <- run.Play(ctx, f.jobs(1), func(arena.Result) error { return nil }) }()
	const reason = `the run needs "agent" in version "1" (SHA-256 abc), and this worker has version "1+tables"`
	until(t, "both sides hear why", func() bool { return workerLog.has(reason) && f.log.has(reason) })
	cancel()
	if err := <-done; !errors.Is(err, context.Canceled) || started.Load() != 0 {
		t.Errorf("%d games began (%v)", started.Load(), err)
	}
}

func TestAWorkerTakesOnlyCheckedParameters(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	var started, stopped atomic.Int32
	f.hire(Worker{Play: counting(&started, &stopped, func(arena.Job) time.Duration { return 0 })}, io.Discard)
	for flags, cause := range map[string]string{"--weights w.bin": "weights", "--c 11": "from 0 to 10", "--file-mode": "not a parameter", "localhost 1": "not a parameter"} {
		_, err := f.open().Results(t.Context(), f.jobs(1, strings.Fields(flags)...)[:1])
		wantError(t, err, cause)
	}
	if started.Load() != 0 {
		t.Errorf("%d games began", started.Load())
	}
}

func TestALostQueueIsAnError(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	done, run, observer := make(chan error), f.open(), f.connect()
	go func() { done <- run.Play(t.Context(), f.jobs(1), func(arena.Result) error { return nil }) }()
	until(t, "the jobs are queued", func() bool { return f.queued(observer) == 2 })
	check(t, observer.js.DeleteStream(t.Context(), <-observer.js.StreamNames(t.Context()).Name()))
	wantError(t, <-done, "has lost the run's queue")
}

// echoRun's workers return its attachment, which is too large for a message, for each job.
func (f *farm) echoRun(protocol string) (run Run[string, []byte], worker Worker) {
	run = Run[string, []byte]{
		Protocol: protocol, Attachment: bytes.Repeat([]byte("weights!"), 200_000), AckWait: time.Minute,
		Notify: func(text string) { fmt.Fprintln(&f.log, text) },
		ID:     func(id string) string { return id }, Wire: func(id string) any { return map[string]string{"id": id} },
		Verify: func(string, *[]byte) error { return nil },
	}
	worker.Protocols = map[string]Joiner{"echo": func(_, attachment []byte) (Handler, error) {
		return func(context.Context, []byte) (any, error) { return attachment, nil }, nil
	}}
	return run, worker
}

func TestLargeResultsWaitForAResumedRunAndALostOneIsMadeAgain(t *testing.T) {
	t.Parallel()
	f, jobs, full := newFarm(t), []string{"a", "b"}, errors.New("the disk is full")
	run, worker := f.echoRun("echo")
	dismiss, observer := f.hire(worker, io.Discard), f.connect()
	first := NewCoordinator(f.connect(), run)
	err := first.Play(t.Context(), jobs, func(string, []byte) error {
		until(t, "both results are there", func() bool {
			results, all, _ := count(t.Context(), first.stream, first.queue.results())
			return results == 2 && all == 2
		})
		return full
	})
	dismiss()
	if first.Close(); !errors.Is(err, full) || !f.log.has("the same command will collect") {
		t.Fatalf("got %v, and the queue holds %d messages", err, f.queued(observer))
	}
	bucket, err := observer.js.ObjectStore(t.Context(), first.queue.bucket())
	check(t, err)
	files, err := bucket.List(t.Context())
	check(t, err)
	check(t, bucket.Delete(t.Context(), files[len(files)-1].Name))

	stored, resumed := 0, NewCoordinator(f.connect(), run)
	check(t, resumed.Play(t.Context(), jobs, func(id string, result []byte) error {
		if stored++; !bytes.Equal(result, run.Attachment) {
			t.Errorf("job %s gave %d other bytes", id, len(result))
		}
		if stored == 1 { // which came with no worker there
			f.hire(worker, io.Discard)
		}
		return nil
	}))
	if files, err = bucket.List(t.Context()); stored != 2 || len(files) != 1 {
		t.Errorf("%d results were stored, and %d files stay (%v)", stored, len(files), err)
	}
	resumed.Close()
	for name := range observer.js.StreamNames(t.Context()).Name() {
		t.Errorf("the server keeps %s", name)
	}
}

func TestAWorkerIsTurnedAwayFromAProtocolThatItLacks(t *testing.T) {
	t.Parallel()
	f := newFarm(t)
	run, worker := f.echoRun("echo 2")
	f.hire(worker, io.Discard)
	ctx, cancel := context.WithCancel(t.Context())
	done, coordinator := make(chan error), NewCoordinator(f.connect(), run)
	go func() { done <- coordinator.Play(ctx, []string{"a"}, nil) }()
	until(t, "the run hears why", func() bool { return f.log.has(`the run speaks protocol "echo 2", and this worker ["1" "echo"]`) })
	cancel()
	wantError(t, <-done, context.Canceled.Error())
}

func TestAnIdleWorkerLeaves(t *testing.T) {
	t.Parallel()
	var log sharedLog
	newFarm(t).hire(Worker{Idle: 100 * time.Millisecond}, &log)
	until(t, "it leaves", func() bool { return log.has("No job for 100ms") })
}
