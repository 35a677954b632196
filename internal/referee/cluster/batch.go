package cluster

import (
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"darkchess/internal/base/printable"
	"darkchess/internal/referee/arena"
	"darkchess/internal/referee/runner"
)

// batch is one call of Play.
type batch struct {
	*coordinator
	store func(arena.Game) error
	// open holds the jobs that have no game yet, by id.
	open map[string]arena.Job
	told map[string]bool
}

func (b *batch) play(ctx context.Context, unsent []arena.Job) error {
	const sendAtOnce, idleWait, quietAfter = 100, 500 * time.Millisecond, 10 * time.Second
	for lastNews := time.Now(); len(b.open) > 0; {
		// Results come first: after a kill, some may be for jobs that are not sent yet.
		wait := idleWait
		if len(unsent) > 0 && len(b.open)-len(unsent) < window {
			wait = 0
		}
		received, err := b.receive(ctx, wait)
		for n := 0; err == nil && received < fetchSize && wait == 0 && n < sendAtOnce && len(unsent) > 0; n++ {
			err, unsent = b.send(ctx, unsent[0]), unsent[1:]
		}
		if err == nil && wait > 0 && received == 0 {
			var lost bool
			if lost, err = b.checkQueue(ctx, time.Since(lastNews) > quietAfter); lost {
				b.epoch, unsent = rand.Text(), slices.Collect(maps.Values(b.open))
			}
		} else {
			lastNews = time.Now()
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		b.relayNotices()
	}
	return nil
}

// send queues a job, unless it has a game or the server holds it already.
func (b *batch) send(ctx context.Context, job arena.Job) error {
	if _, open := b.open[job.ID]; !open {
		return nil
	}
	data, err := json.Marshal(toWire(job, b.engines))
	if err != nil {
		return err
	}
	err = b.persist(ctx, func(ctx context.Context) error {
		_, err := b.js.Publish(ctx, b.queue.job(job.ID), data,
			jetstream.WithMsgID(b.epoch+digest(job.ID)), jetstream.WithExpectLastSequencePerSubject(0))
		if errors.Is(err, jetstream.ErrNoStreamResponse) {
			_, lookup := b.stream.Info(ctx)
			return cmp.Or(lookup, err)
		}
		return err
	})
	if refusal, is := errors.AsType[*jetstream.APIError](err); is && refusal.ErrorCode == jetstream.JSErrCodeStreamWrongLastSequence {
		return nil
	}
	return explain(err)
}

const fetchSize = 256

// receive stores the results that are waiting, or else those that come within a time.
func (b *batch) receive(ctx context.Context, wait time.Duration) (received int, err error) {
	messages, err := b.results.FetchNoWait(fetchSize)
	if err != nil {
		return 0, b.pause(ctx)
	}
	for message := range messages.Messages() {
		if received++; err == nil {
			err = b.accept(message)
		}
	}
	if received > 0 || wait == 0 {
		return received, err
	}
	message, err := b.results.Next(jetstream.FetchMaxWait(wait))
	if err != nil {
		return 0, nil //nolint:nilerr // checkQueue tells a lost queue from a quiet one
	}
	return 1, b.accept(message)
}

// accept stores a game, unless it is one played twice.
func (b *batch) accept(message jetstream.Msg) error {
	var result outcome
	err := json.Unmarshal(message.Data(), &result)
	if job, open := b.open[result.ID]; err == nil && open {
		result.Game.Job = job
		if err = result.Game.Verify(); result.Failure != "" {
			err = fmt.Errorf("game %q: %s", job.ID, printable.Text(result.Failure))
		} else if err == nil {
			delete(b.open, job.ID)
			if err = b.store(result.Game); err != nil && !errors.Is(err, runner.ErrStop) {
				return err // if the game is not in the journal, it stays on the server
			}
		}
	}
	_ = message.Ack() // if it is lost, the result comes again and is dropped
	return err
}

// checkQueue reports whether the open jobs are lost, as after a power cut at the server.
func (b *batch) checkQueue(ctx context.Context, quiet bool) (lost bool, err error) {
	if !b.nats.IsConnected() {
		b.tell("The NATS server is away. The run goes on when it is back.")
		return false, b.pause(ctx)
	}
	workers, err := b.stream.Consumer(ctx, jobConsumer)
	if isGone(err) {
		return false, explain(err)
	}
	if err == nil && quiet && workers.CachedInfo().NumAckPending == 0 {
		b.tell("No worker is playing. `experiments worker --nats URL` starts one.")
	}
	handBacks, all, err := count(ctx, b.stream, b.queue.handBacks())
	return err == nil && all == handBacks, nil
}

func explain(err error) error {
	if isGone(err) {
		return errors.New("the NATS server has lost the run's queue; the same command resumes the run")
	}
	return err
}

func (b *batch) relayNotices() {
	for waiting, _, _ := b.notices.Pending(); waiting > 0; waiting-- {
		if notice, err := b.notices.NextMsg(time.Second); err == nil {
			b.tell(printable.Text(fmt.Sprintf("%.400s", notice.Data)))
		}
	}
}

// tell says each thing once.
func (b *batch) tell(text string) {
	if !b.told[text] {
		b.told[text] = true
		b.notify(text)
	}
}
