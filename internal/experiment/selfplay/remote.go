package selfplay

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"darkchess/internal/ai/eval"
	"darkchess/internal/base/printable"
	"darkchess/internal/experiment/samples"
	"darkchess/internal/referee/cluster"
)

// Protocol is that of self-play on a cluster. A run's attachment is its weights file.
const Protocol = "self-play 1"

// needs is what a run asks of its workers.
type needs struct {
	Build Build `json:"build"`
	Plan  Plan  `json:"plan"`
}

type job struct {
	ID string `json:"id"`
	Batch
}

type result struct {
	Samples []byte        `json:"samples"`
	Worker  string        `json:"worker"`
	Took    time.Duration `json:"took_ns"`
}

// Build is the SHA-256 of a program. Any change of the search may change the games,
// so nothing less than the same program will do.
type Build string

// ThisBuild reads the running program. Call it early, before a rebuild can replace the file.
func ThisBuild() (Build, error) {
	path, err := os.Executable()
	if err != nil {
		return "", err
	}
	program, err := os.ReadFile(path)
	return Build(fmt.Sprintf("%x", sha256.Sum256(program))), err
}

// Remote has batches played by the workers of a cluster.
type Remote struct {
	Connection *cluster.Connection
	Build      Build
	// Folder tells this run from another of the same plan.
	Folder  string
	AckWait time.Duration
	Notify  func(text string)

	spent time.Duration
}

// Spent returns the time that the workers took for the batches kept so far, each on one thread.
func (r *Remote) Spent() time.Duration { return r.spent }

// Play is a [Source].
func (r *Remote) Play(ctx context.Context, plan Plan, batches []Batch, keep func(Batch, []byte) error) error {
	folder, err := filepath.Abs(r.Folder)
	if err != nil {
		return err
	}
	coordinator := cluster.NewCoordinator(r.Connection, cluster.Run[Batch, result]{
		Key:      fmt.Sprint(folder, plan.Name(), r.Build),
		Protocol: Protocol, Needs: needs{r.Build, plan}, Attachment: plan.Weights.Encode(),
		AckWait: r.AckWait, Notify: r.Notify, Noun: "batch",
		ID: Batch.id, Wire: func(b Batch) any { return job{b.id(), b} }, Verify: Batch.verify,
	})
	defer coordinator.Close()
	return coordinator.Play(ctx, batches, func(batch Batch, played result) error {
		r.spent += played.Took
		return keep(batch, played.Samples)
	})
}

// id has the batch's size, since a run may be resumed with another number of games.
func (b Batch) id() string { return fmt.Sprintf("%05d-%d", b.Number, b.Games) }

func (b Batch) verify(played *result) error {
	games, err := samples.Decode(played.Samples)
	if err == nil && len(games) != b.Games {
		err = fmt.Errorf("it has %s, not %d", printable.Count(len(games), "game"), b.Games)
	}
	if err != nil {
		return fmt.Errorf("batch %d from the worker %s is refused: %w", b.Number, printable.Text(played.Worker), err)
	}
	return nil
}

// Joiner returns a worker's side of the [Protocol], for some batches at once.
func Joiner(build Build, worker string, slots int) cluster.Joiner {
	// The players outlast a run, so that each round of learning finds their tables solved.
	players := make(chan *Player, slots)
	for range slots {
		players <- new(Player)
	}
	return func(wanted, weights []byte) (cluster.Handler, error) {
		plan, err := readPlan(build, wanted, weights)
		if err != nil {
			return nil, err
		}
		return func(ctx context.Context, data []byte) (any, error) {
			var j job
			if json.Unmarshal(data, &j) != nil || j.Number < 0 || j.Games < 1 || j.Games > BatchGames {
				return nil, fmt.Errorf("%w: it is no batch of 1 to %d games", cluster.ErrBadJob, BatchGames)
			}
			player := <-players
			defer func() { players <- player }()
			began := time.Now()
			file, err := player.Play(ctx, plan, j.Batch)
			return result{file, worker, time.Since(began)}, err
		}, nil
	}
}

func readPlan(build Build, wanted, weights []byte) (Plan, error) {
	var n needs
	err := json.Unmarshal(wanted, &n)
	if n.Build != build {
		return Plan{}, fmt.Errorf("self-play needs the very same `experiments` (SHA-256 %.12s), and this worker is another build (%.12s)", n.Build, build)
	}
	if err == nil {
		n.Plan.Weights, err = eval.Decode(weights)
	}
	return n.Plan, errors.Join(err, n.Plan.Check())
}
