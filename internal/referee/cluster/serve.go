package cluster

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// serve plays one job. The job is acknowledged only once the server has its outcome.
func (s *shift) serve(ctx context.Context, run *joinedRun, message jetstream.Msg) {
	delivery, err := message.Metadata()
	if err != nil {
		return
	}
	ackWait := run.jobs.CachedInfo().Config.AckWait
	playing, stop := context.WithCancel(ctx)
	defer stop()
	go s.keepAlive(playing, stop, run, message, delivery, ackWait)

	var job struct {
		ID string `json:"id"`
	}
	err = json.Unmarshal(message.Data(), &job)
	result, try := outcome[any]{ID: job.ID}, s.countTries(playing, run, delivery)
	switch {
	case err != nil:
		err = fmt.Errorf("%w: %w", ErrBadJob, err)
	case try > maxTries:
		err = errors.New("each worker died or fell silent before the game's end")
	default:
		result.Result, err = run.handle(playing, message.Data())
	}
	s.lastBusy.Store(time.Now().UnixNano())
	if playing.Err() == nil && run.noteResult(job.ID, err) {
		s.report(run.queue, fmt.Sprintf("%s leaves %s, since it fails at every game: %v.", s.Name, run.queue, err))
	}
	if err != nil && playing.Err() == nil {
		if try < maxTries && !errors.Is(err, ErrBadJob) {
			s.report(run.queue, fmt.Sprintf("%s could not play a game, which will be tried again: %v.", s.Name, err))
			_ = message.NakWithDelay(ackWait / 10) // which gives another worker a chance at it
			return
		}
		result.Failure = fmt.Sprintf("given up after %d tries, last on %s: %v", min(try, maxTries), s.Name, err)
	}
	if run.hasWithdrawn(playing, delivery) {
		return
	}
	if err = playing.Err(); err == nil {
		err = s.deliver(playing, run, result, delivery.Sequence.Stream)
	}
	// If one of these is lost, the job's time runs out and it is delivered again.
	switch {
	case err == nil:
		_ = message.Ack()
	case ctx.Err() != nil:
		_ = s.nats.Publish(run.queue.handBack(delivery.Sequence.Stream), nil)
		_ = message.NakWithDelay(lookInterval) // by when the workers that leave with us have stopped asking
	case playing.Err() == nil:
		s.report(run.queue, fmt.Sprintf("%s could not deliver a game: %v.", s.Name, err))
	}
}

// countTries returns which try a delivery is. A worker that was told to stop says nothing about its job.
func (s *shift) countTries(ctx context.Context, run *joinedRun, delivery *jetstream.MsgMetadata) uint64 {
	if delivery.NumDelivered < maxTries {
		return delivery.NumDelivered
	}
	// The slots cannot share a stream's handle for this, since Info writes to it.
	stream, err := s.js.Stream(ctx, run.queue.stream())
	var handBacks uint64
	if err == nil {
		handBacks, _, err = count(ctx, stream, run.queue.handBack(delivery.Sequence.Stream))
	}
	if err != nil {
		return 1 // in doubt, the job gets its try
	}
	return delivery.NumDelivered - min(handBacks, delivery.NumDelivered)
}

// keepAlive tells the server that the game goes on, and stops the game if its job
// is withdrawn, or has been finished by another worker.
func (s *shift) keepAlive(ctx context.Context, stop context.CancelFunc, run *joinedRun, message jetstream.Msg, delivery *jetstream.MsgMetadata, ackWait time.Duration) {
	// Several signals in a row may be lost before the job is.
	interval := min(ackWait/5, 2*time.Second)
	for ticks := time.Tick(interval); ; {
		s.lastBusy.Store(time.Now().Add(interval).UnixNano())
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
		_ = message.InProgress()
		if run.hasWithdrawn(ctx, delivery) {
			stop()
		}
	}
}

// hasWithdrawn also notices a stream that was made anew, where the job's place is another's.
func (r *joinedRun) hasWithdrawn(ctx context.Context, delivery *jetstream.MsgMetadata) bool {
	asking, cancel := context.WithTimeout(ctx, retryDelay)
	defer cancel()
	stored, err := r.stream.GetMsg(asking, delivery.Sequence.Stream)
	return isGone(err) || err == nil && !stored.Time.Equal(delivery.Timestamp)
}

// deliver names the outcome after the job's place in the stream, so that the server
// drops a second copy, whether from a retry or from another worker.
func (s *shift) deliver(ctx context.Context, run *joinedRun, result outcome[any], sequence uint64) error {
	data, err := json.Marshal(result)
	if err == nil && run.hasBucket {
		file := rand.Text()
		if err = s.upload(ctx, run.queue, file, data); err == nil {
			data, err = json.Marshal(outcome[any]{ID: result.ID, File: file})
		}
	}
	if err != nil {
		return err
	}
	return s.persist(ctx, requestTime, func(ctx context.Context) error {
		_, err := s.js.Publish(ctx, run.queue.result(result.ID), data, jetstream.WithMsgID(fmt.Sprint("outcome-", sequence)))
		return err
	})
}
