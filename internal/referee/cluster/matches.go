package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"time"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

// In matchProtocol a run needs its engines, a job is an [arena.Job], and its result an [arena.Game].
const matchProtocol = "1"

// matchRemote is a [runner.Remote].
type matchRemote struct {
	*Coordinator[arena.Job, arena.Game]
}

func (m matchRemote) Play(ctx context.Context, jobs []arena.Job, store func(arena.Game) error) error {
	return m.Coordinator.Play(ctx, jobs, func(_ arena.Job, game arena.Game) error { return store(game) })
}

// Coordinate returns what sends a run's games through the connection. A worker
// that is silent for ackWait loses its job.
func (c *Connection) Coordinate(ackWait time.Duration) func(runner.Run) runner.Remote {
	return func(run runner.Run) runner.Remote {
		folder, _ := filepath.Abs(run.Dir)
		identities := make([]identity, len(run.Engines))
		for i, e := range run.Engines {
			identities[i], _ = identify(e)
		}
		return matchRemote{NewCoordinator(c, Run[arena.Job, arena.Game]{
			Key:      fmt.Sprint(folder, run.Header.Created.Unix(), run.Header.Seed, string(run.Header.Settings)),
			Protocol: matchProtocol, Needs: identities, AckWait: ackWait, Notify: run.Notify, Noun: "game",
			ID:   func(job arena.Job) string { return job.ID },
			Wire: func(job arena.Job) any { return toWire(job, run.Engines) },
			Verify: func(job arena.Job, game *arena.Game) error {
				game.Job = job // with the engines' own names again
				return game.Verify()
			},
		})}
	}
}

// joinMatch is the [Joiner] of matches.
func (s *shift) joinMatch(needs, _ []byte) (Handler, error) {
	var needed []identity
	if err := json.Unmarshal(needs, &needed); err != nil {
		return nil, err
	}
	engines, err := cast(s.Engines, needed)
	if err != nil {
		return nil, err
	}
	play := s.Play
	if play == nil {
		play = engines.Play
	}
	return func(ctx context.Context, data []byte) (any, error) {
		var job arena.Job
		err := json.Unmarshal(data, &job)
		if err == nil {
			err = checkFlags(job)
		}
		if err != nil {
			return nil, fmt.Errorf("%w: %w", ErrBadJob, err)
		}
		cores := int64(min(engines.Cores(job), s.Slots))
		if err := s.cores.Acquire(ctx, cores); err != nil {
			return nil, err
		}
		defer s.cores.Release(cores)
		game, err := play(ctx, job)
		if err != nil {
			return nil, err
		}
		game.Job, game.Worker = job, s.Name
		return s.encodeGame(game)
	}, nil
}

// encodeGame leaves out the principal lines of a game that is too long for a message with them.
func (s *shift) encodeGame(game arena.Game) (json.RawMessage, error) {
	const room = 2048 // for the headers and the rest of the outcome
	data, err := json.Marshal(game)
	if int64(len(data)+room) <= s.nats.MaxPayload() {
		return data, err
	}
	for i := range game.Plies {
		game.Plies[i].PV = ""
	}
	return json.Marshal(game)
}
