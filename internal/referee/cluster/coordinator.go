package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

// coordinator is a run's end of its queue: a [runner.Remote].
type coordinator struct {
	*Connection
	queue   queue
	engines arena.Engines
	ackWait time.Duration
	notify  func(text string)
	// epoch keeps this process's message ids apart from an earlier one's, whose
	// job may have been played and then lost from the journal.
	epoch string

	// These are nil until the first batch.
	stream  jetstream.Stream
	results jetstream.Consumer
	notices *nats.Subscription
	// unfinished is set if a batch failed, and so may have left results on the server.
	unfinished bool
}

// Coordinate returns what sends a run's games through the connection. A worker
// that is silent for ackWait loses its job.
func (c *Connection) Coordinate(ackWait time.Duration) func(runner.Run) runner.Remote {
	return func(run runner.Run) runner.Remote {
		// A resumed run finds its queue again, and no other run does.
		host, _ := os.Hostname()
		folder, _ := filepath.Abs(run.Dir)
		name := "darkchess-" + digest(fmt.Sprint(host, folder, run.Header.Created.Unix(), run.Header.Seed, string(run.Header.Settings)))
		return &coordinator{Connection: c, queue: queue(name), engines: run.Engines, ackWait: ackWait, notify: run.Notify, epoch: rand.Text()}
	}
}

func (c *coordinator) open(ctx context.Context) (err error) {
	identities := make([]identity, len(c.engines))
	for i, e := range c.engines {
		identities[i], _ = identify(e)
	}
	engines, err := json.Marshal(identities)
	if err != nil {
		return err
	}
	if c.notices, err = c.nats.SubscribeSync(c.queue.notices()); err != nil {
		return err
	}
	return c.persist(ctx, func(ctx context.Context) (err error) {
		c.stream, err = c.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
			Name: c.queue.stream(), Subjects: []string{c.queue.jobs(), c.queue.results(), c.queue.handBacks()},
			Retention: jetstream.WorkQueuePolicy, Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew,
			Metadata: map[string]string{protocolKey: wireVersion, enginesKey: string(engines)},
		})
		if err == nil {
			_, err = c.stream.CreateOrUpdateConsumer(ctx, c.consumer(jobConsumer, c.queue.jobs()))
		}
		if err == nil {
			// Results that an earlier coordinator took and never stored are due again at once.
			if err = c.stream.DeleteConsumer(ctx, resultConsumer); err == nil || isGone(err) {
				c.results, err = c.stream.CreateConsumer(ctx, c.consumer(resultConsumer, c.queue.results()))
			}
		}
		return err
	})
}

// consumer lifts the server's defaults, which would allow 512 idle workers and 1,000 games at once.
func (c *coordinator) consumer(name, subjects string) jetstream.ConsumerConfig {
	return jetstream.ConsumerConfig{
		Durable: name, FilterSubject: subjects, AckPolicy: jetstream.AckExplicitPolicy, AckWait: c.ackWait,
		MaxAckPending: -1, MaxWaiting: window,
	}
}

// window bounds the jobs that the server holds for a run.
const window = 10_000

// Play withdraws the jobs that are left if it stops early.
func (c *coordinator) Play(ctx context.Context, jobs []arena.Job, store func(arena.Game) error) (err error) {
	if c.results == nil {
		if err := c.open(ctx); err != nil {
			return fmt.Errorf("cannot make the run's queue: %w", err)
		}
	}
	b := batch{c, store, map[string]arena.Job{}, map[string]bool{}}
	for _, job := range jobs {
		b.open[job.ID] = job
	}
	if err = b.play(ctx, jobs); len(b.open) > 0 && c.nats.IsConnected() {
		_ = c.stream.Purge(context.WithoutCancel(ctx), jetstream.WithPurgeSubject(c.queue.jobs())) // or else Close does it
	}
	c.unfinished = err != nil && !errors.Is(err, runner.ErrStop)
	return err
}

// Close deletes the queue, unless it holds games that the journal lacks.
func (c *coordinator) Close() {
	if c.results == nil {
		return
	}
	results, ctx := c.results, context.Background()
	c.results = nil
	_ = c.notices.Unsubscribe() // it fails only on a closed connection
	err := nats.ErrDisconnected
	if c.nats.IsConnected() {
		info, lookup := results.Info(ctx)
		if c.unfinished && lookup == nil && info.NumPending+uint64(info.NumAckPending) > 0 {
			err = errors.New("it holds games that the same command will collect")
		} else {
			err = c.js.DeleteStream(ctx, c.queue.stream())
		}
	}
	if err != nil && !isGone(err) {
		c.notify(fmt.Sprintf("The stream %s stays on the server: %v.", c.queue, err))
	}
}
