package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/nats-io/nats.go"
	"github.com/nats-io/nats.go/jetstream"

	"darkchess/internal/referee/runner"
)

// Run describes a run whose jobs are of type J, and give results of type R.
type Run[J, R any] struct {
	// Key is the same for a run that is resumed on this host, and for no other.
	Key string
	// Protocol picks the workers' [Joiner], which gets Needs as JSON, and any Attachment.
	// With an attachment the run has a bucket of files, and its results, of any size, go through that too.
	Protocol   string
	Needs      any
	Attachment []byte
	// AckWait is how long a silent worker keeps its job.
	AckWait time.Duration
	// Notify shows the user a line, and Noun is what errors call a job.
	Notify func(text string)
	Noun   string

	ID func(J) string
	// Wire returns a job as it travels. Its JSON must have the ID as "id".
	Wire func(J) any
	// Verify refuses a result that must not be stored.
	Verify func(J, *R) error
}

// Coordinator is a run's end of its queue.
type Coordinator[J, R any] struct {
	*Connection
	run   Run[J, R]
	queue queue
	// epoch keeps this process's message ids apart from an earlier one's, whose
	// job may have been played and then lost from the journal.
	epoch string

	// These are nil until the first batch, which makes notices first and results last.
	stream  jetstream.Stream
	results jetstream.Consumer
	notices *nats.Subscription
	// unfinished is set if a batch failed, and so may have left results on the server.
	unfinished bool
}

// NewCoordinator returns what sends a run's jobs through a connection.
func NewCoordinator[J, R any](c *Connection, run Run[J, R]) *Coordinator[J, R] {
	host, _ := os.Hostname()
	return &Coordinator[J, R]{Connection: c, run: run, queue: queue("darkchess-" + digest(host+run.Key)), epoch: rand.Text()}
}

func (c *Coordinator[J, R]) open(ctx context.Context) (err error) {
	needs, err := json.Marshal(c.run.Needs)
	if err != nil {
		return err
	}
	metadata := map[string]string{protocolKey: c.run.Protocol, needsKey: string(needs)}
	if c.notices, err = c.nats.SubscribeSync(c.queue.notices()); err != nil {
		return err
	}
	if c.run.Attachment != nil {
		metadata[attachmentKey] = attachmentName
		if err := c.attach(ctx, c.queue, c.run.Attachment); err != nil {
			return err
		}
	}
	return c.persist(ctx, requestTime, func(ctx context.Context) (err error) {
		c.stream, err = c.js.CreateOrUpdateStream(ctx, jetstream.StreamConfig{
			Name: c.queue.stream(), Subjects: []string{c.queue.jobs(), c.queue.results(), c.queue.handBacks()},
			Retention: jetstream.WorkQueuePolicy, Storage: jetstream.FileStorage, Discard: jetstream.DiscardNew,
			Metadata: metadata,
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
func (c *Coordinator[J, R]) consumer(name, subjects string) jetstream.ConsumerConfig {
	return jetstream.ConsumerConfig{
		Durable: name, FilterSubject: subjects, AckPolicy: jetstream.AckExplicitPolicy, AckWait: c.run.AckWait,
		MaxAckPending: -1, MaxWaiting: window,
	}
}

// window bounds the jobs that the server holds for a run.
const window = 10_000

// Play calls store once with each job's result, in any order and on the caller's
// goroutine. It stops at the first error, and withdraws the jobs that are left.
func (c *Coordinator[J, R]) Play(ctx context.Context, jobs []J, store func(J, R) error) (err error) {
	if c.results == nil {
		if err := c.open(ctx); err != nil {
			return fmt.Errorf("cannot make the run's queue: %w", err)
		}
	}
	b := batch[J, R]{c, store, map[string]J{}, map[string]bool{}}
	for _, job := range jobs {
		b.open[c.run.ID(job)] = job
	}
	if err = b.play(ctx, jobs); len(b.open) > 0 && c.nats.IsConnected() {
		_ = c.stream.Purge(context.WithoutCancel(ctx), jetstream.WithPurgeSubject(c.queue.jobs())) // or else Close does it
	}
	c.unfinished = err != nil && !errors.Is(err, runner.ErrStop)
	return err
}

// Close deletes the queue and its files, unless it holds results that were not stored.
func (c *Coordinator[J, R]) Close() {
	if c.notices == nil {
		return
	}
	_ = c.notices.Unsubscribe() // it fails only on a closed connection
	if err := c.remove(context.Background()); err != nil && !isGone(err) {
		c.run.Notify(fmt.Sprintf("The stream %s stays on the server: %v.", c.queue, err))
	}
	c.notices, c.results = nil, nil
}

func (c *Coordinator[J, R]) remove(ctx context.Context) error {
	if !c.nats.IsConnected() {
		return nats.ErrDisconnected
	}
	if c.unfinished || c.results == nil {
		stream, err := c.js.Stream(ctx, c.queue.stream())
		var waiting uint64
		if err == nil {
			waiting, _, err = count(ctx, stream, c.queue.results())
		}
		if err == nil && waiting > 0 {
			return errors.New("it holds games that the same command will collect")
		}
	}
	err := c.js.DeleteStream(ctx, c.queue.stream())
	if c.run.Attachment != nil && (err == nil || isGone(err)) {
		err = c.js.DeleteObjectStore(ctx, c.queue.bucket())
	}
	return err
}
