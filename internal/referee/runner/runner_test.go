package runner

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"darkchess/internal/chess/deal"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/arena"
)

func newJobs(n int, budget protocol.Budget) []arena.Job {
	jobs := make([]arena.Job, n)
	for i := range jobs {
		jobs[i] = arena.Job{
			ID: fmt.Sprint(i), Pair: i, Rules: "hw2", Board: arena.Board{Position: deal.Random(1)},
			Players: [2]arena.Player{{Budget: budget}, {Budget: budget}},
		}
	}
	return jobs
}

var untimed = protocol.Budget{Playouts: 1}

// counting returns a stand-in for the referee that counts its games.
func counting(played *atomic.Int64) func(context.Context, arena.Job) (arena.Game, error) {
	return func(context.Context, arena.Job) (arena.Game, error) {
		played.Add(1)
		return arena.Game{}, nil
	}
}

func open(t *testing.T, options Options) *Runner {
	t.Helper()
	if options.Dir == "" {
		options.Dir = t.TempDir()
	}
	r, err := Open(Plan{Command: "test"}, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = r.Close() })
	return r
}

// playAll checks that a batch comes back whole and in order.
func playAll(t *testing.T, r *Runner, jobs []arena.Job) {
	t.Helper()
	results, err := r.Results(t.Context(), jobs)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.EqualFunc(results, jobs, func(r arena.Result, j arena.Job) bool { return r.Job.ID == j.ID }) {
		t.Fatalf("%d results for %d jobs, or in another order", len(results), len(jobs))
	}
}

func TestResultsComeInJobOrder(t *testing.T) {
	// Each game waits for the next one, which also shows that all run at once.
	jobs := newJobs(Cores()+3, untimed)
	ended := make([]chan struct{}, len(jobs)+1)
	for i := range ended {
		ended[i] = make(chan struct{})
	}
	close(ended[len(jobs)])
	playAll(t, open(t, Options{Workers: len(jobs), Play: func(_ context.Context, job arena.Job) (arena.Game, error) {
		defer close(ended[job.Pair])
		select {
		case <-ended[job.Pair+1]:
			return arena.Game{}, nil
		case <-time.After(time.Minute):
			return arena.Game{}, errors.New("the games did not run at once")
		}
	}}), jobs)
}

func TestNoMoreGamesThanCoresUnderAClock(t *testing.T) {
	var (
		lock          sync.Mutex
		running, most int
		notices       strings.Builder
	)
	change := func(by int) {
		lock.Lock()
		defer lock.Unlock()
		running += by
		most = max(most, running)
	}
	r := open(t, Options{Workers: 4 * Cores(), Progress: &notices, Play: func(context.Context, arena.Job) (arena.Game, error) {
		change(+1)
		defer change(-1)
		time.Sleep(10 * time.Millisecond)
		return arena.Game{}, nil
	}})
	jobs := newJobs(4*Cores(), untimed)
	for i := range jobs {
		jobs[i].Players[arena.B].Budget = protocol.Budget{Time: time.Second}
	}
	playAll(t, r, jobs)
	if most > Cores() || !strings.Contains(notices.String(), "each game needs 1 core") {
		t.Errorf("%d games at once on %d cores, with notices %q", most, Cores(), notices.String())
	}
}

func TestBatchesResumeWithoutPlayingTwice(t *testing.T) {
	var played atomic.Int64
	options := Options{Dir: t.TempDir(), Play: counting(&played)}
	jobs := newJobs(10, untimed)
	r := open(t, options)
	playAll(t, r, jobs[:3])
	playAll(t, r, jobs[5:7])
	_ = r.Close()

	r = open(t, options)
	if forecast := r.Estimate(jobs); forecast.Games != 5 {
		t.Errorf("forecast = %v, want 5 games", forecast)
	}
	playAll(t, r, jobs)
	if played.Load() != 10 {
		t.Errorf("%d games were played for 10 jobs", played.Load())
	}
	_ = r.Close()

	options.Fresh = true
	playAll(t, open(t, options), jobs)
	if played.Load() != 20 {
		t.Errorf("a fresh run played %d games, want 10", played.Load()-10)
	}
}

func TestEarlyStopSeesTheSameGamesAtAnyConcurrency(t *testing.T) {
	for _, workers := range []int{1, 8} {
		r := open(t, Options{Workers: workers, Play: func(ctx context.Context, job arena.Job) (arena.Game, error) {
			if job.Pair >= 7 {
				<-ctx.Done()
			}
			return arena.Game{}, ctx.Err()
		}})
		var seen []string
		err := r.Play(t.Context(), newJobs(100, untimed), func(result arena.Result) error {
			if seen = append(seen, result.Job.ID); len(seen) == 4 {
				return ErrStop
			}
			return nil
		})
		if err != nil || !slices.Equal(seen, []string{"0", "1", "2", "3"}) {
			t.Errorf("%d workers: saw %v, with error %v", workers, seen, err)
		}
	}
}

func TestErrorAbortsTheRunUnscored(t *testing.T) {
	failure := errors.New("cannot start")
	r := open(t, Options{Play: func(context.Context, arena.Job) (arena.Game, error) { return arena.Game{}, failure }})
	results, err := r.Results(t.Context(), newJobs(5, untimed))
	if !errors.Is(err, failure) || len(results) > 0 || r.journal.Len() > 0 {
		t.Errorf("error %v, with %d results and %d games stored", err, len(results), r.journal.Len())
	}
}

func TestBadBatchIsRefusedBeforeAnyGame(t *testing.T) {
	var played atomic.Int64
	jobs := newJobs(3, untimed)
	_, err := open(t, Options{Play: counting(&played)}).Results(t.Context(), append(jobs, jobs[0]))
	if err == nil || played.Load() > 0 {
		t.Errorf("a repeated id: error %v after %d games", err, played.Load())
	}
}

func TestDefaultFolderFollowsThePlan(t *testing.T) {
	t.Chdir(t.TempDir())
	dir := func(settings int, checksum string) string {
		r, err := Open(Plan{Command: "test", Settings: settings, Engines: arena.Engines{{Checksum: checksum}}}, Options{})
		if err != nil {
			t.Fatal(err)
		}
		_ = r.Close()
		return r.Dir()
	}
	first, again, otherSettings, rebuilt := dir(1, "a"), dir(1, "a"), dir(2, "a"), dir(1, "b")
	if first != again || first == otherSettings || first == rebuilt {
		t.Errorf("folders: %s, again %s, other settings %s, rebuilt %s", first, again, otherSettings, rebuilt)
	}
}

func TestThreadsAndPonderingLeaveRoomForFewerGames(t *testing.T) {
	for command, want := range map[string]int{"agent": Cores(), "agent --threads 2": Cores() / 2, "agent --threads 2 --ponder on": Cores() / 4, "agent --threads 9999": 1} {
		var notices strings.Builder
		r := open(t, Options{Progress: &notices})
		r.engines = arena.Engines{{Command: command}}
		if got := r.Estimate(newJobs(Cores(), protocol.Budget{Time: time.Second})).Workers; got != max(1, want) {
			t.Errorf("%s: %d games at once on %d cores", command, got, Cores())
		}
		if strings.Contains(command, "9999") && !strings.Contains(notices.String(), "will slow each other") {
			t.Errorf("no warning in %q", &notices)
		}
	}
}
