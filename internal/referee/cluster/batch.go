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
	"darkchess/internal/referee/runner"
)

// batch is one call of Play.
type batch[J, R any] struct {
	*Coordinator[J, R]
	store func(J, R) error
	// open holds the jobs that have no result yet, by id.
	open map[string]J
	told map[string]bool
}

func (b *batch[J, R]) play(ctx context.Context, unsent []J) error {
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

// send queues a job, unless it has a result or the server holds it already.
func (b *batch[J, R]) send(ctx context.Context, job J) error {
	id := b.run.ID(job)
	if _, open := b.open[id]; !open {
		return nil
	}
	data, err := json.Marshal(b.run.Wire(job))
	if err != nil {
		return err
	}
	err = b.persist(ctx, requestTime, func(ctx context.Context) error {
		_, err := b.js.Publish(ctx, b.queue.job(id), data,
			jetstream.WithMsgID(b.epoch+digest(id)), jetstream.WithExpectLastSequencePerSubject(0))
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
func (b *batch[J, R]) receive(ctx context.Context, wait time.Duration) (received int, err error) {
	messages, err := b.results.FetchNoWait(fetchSize)
	if err != nil {
		return 0, b.pause(ctx)
	}
	for message := range messages.Messages() {
		if received++; err == nil {
			err = b.accept(ctx, message)
		}
	}
	if received > 0 || wait == 0 {
		return received, err
	}
	message, err := b.results.Next(jetstream.FetchMaxWait(wait))
	if err != nil {
		return 0, nil //nolint:nilerr // checkQueue tells a lost queue from a quiet one
	}
	return 1, b.accept(ctx, message)
}

// accept stores a result, unless it is a job's second.
func (b *batch[J, R]) accept(ctx context.Context, message jetstream.Msg) error {
	var o outcome[R]
	err := json.Unmarshal(message.Data(), &o)
	job, open := b.open[o.ID]
	file := o.File
	if err == nil && open && file != "" {
		var data []byte
		if data, err = b.download(ctx, b.queue, file); isGone(err) {
			err, open = nil, false // checkQueue will find the job lost
		} else if err != nil {
			return err
		} else {
			err = json.Unmarshal(data, &o)
		}
	}
	if err == nil && open {
		if o.Failure != "" {
			err = fmt.Errorf("%s %q: %s", b.run.Noun, o.ID, printable.Text(o.Failure))
		} else if err = b.run.Verify(job, &o.Result); err == nil {
			delete(b.open, o.ID)
			if err = b.store(job, o.Result); err != nil && !errors.Is(err, runner.ErrStop) {
				return err // what is not stored stays on the server
			}
		}
	}
	_ = message.Ack() // if it is lost, the result comes again and is dropped
	if file != "" {
		b.discard(ctx, b.queue, file)
	}
	return err
}

// checkQueue reports whether the open jobs are lost, as after a power cut at the server.
func (b *batch[J, R]) checkQueue(ctx context.Context, quiet bool) (lost bool, err error) {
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

func (b *batch[J, R]) relayNotices() {
	for waiting, _, _ := b.notices.Pending(); waiting > 0; waiting-- {
		if notice, err := b.notices.NextMsg(time.Second); err == nil {
			b.tell(printable.Text(fmt.Sprintf("%.400s", notice.Data)))
		}
	}
}

// tell says each thing once.
func (b *batch[J, R]) tell(text string) {
	if !b.told[text] {
		b.told[text] = true
		b.run.Notify(text)
	}
}
