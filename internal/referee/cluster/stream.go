package cluster

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"time"

	"github.com/nats-io/nats.go/jetstream"
)

// queue names a run's stream and its subjects. Each job and each result has a
// subject of its own, so the server can tell whether it holds that one already.
type queue string

const (
	allSubjects = "darkchess.>"
	// The two consumers are shared by all workers, and the coordinator's.
	jobConsumer, resultConsumer = "workers", "coordinator"
	// The stream's metadata holds the run's protocol, and what it needs of a worker, as JSON.
	// A run with an attachment also has that file's name there.
	protocolKey, needsKey, attachmentKey = "darkchess-protocol", "darkchess-engines", "darkchess-attachment"

	// maxTries bounds a job's deliveries, apart from those that were handed back. The workers
	// count them, not the server's MaxDeliver, whose advisory is lost on a coordinator that is away.
	maxTries = 5
	// DefaultAckWait is how long a silent worker keeps its job.
	DefaultAckWait = 30 * time.Second
)

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return fmt.Sprintf("%x", sum[:10])
}

func (q queue) stream() string          { return string(q) }
func (q queue) jobs() string            { return "darkchess." + string(q) + ".job.*" }
func (q queue) results() string         { return "darkchess." + string(q) + ".result.*" }
func (q queue) job(id string) string    { return "darkchess." + string(q) + ".job." + digest(id) }
func (q queue) result(id string) string { return "darkchess." + string(q) + ".result." + digest(id) }

// handBack holds an empty message for each time that a worker left in good order during the
// job at a place in the stream. The job itself stays there, so that it keeps its turn.
func (q queue) handBack(sequence uint64) string {
	return fmt.Sprint("darkchess.", q, ".handback.", sequence)
}
func (q queue) handBacks() string { return "darkchess." + string(q) + ".handback.*" }

// count returns how many messages a stream holds under a subject, and in all.
func count(ctx context.Context, stream jetstream.Stream, subject string) (matching, all uint64, err error) {
	info, err := stream.Info(ctx, jetstream.WithSubjectFilter(subject))
	if err != nil {
		return 0, 0, err
	}
	for _, n := range info.State.Subjects {
		matching += n
	}
	return matching, info.State.Msgs, nil
}

// notices carries plain messages from workers, which are not stored.
func (q queue) notices() string { return "darkchess." + string(q) + ".notice" }

// outcome is the message for a job that is over: its result, or why there is none.
type outcome[R any] struct {
	ID      string `json:"id"`
	Result  R      `json:"game,omitzero"`
	Failure string `json:"failure,omitempty"`
	// File names the file that holds the outcome, in a run that has a bucket.
	File string `json:"file,omitempty"`
}

// isGone reports whether the server has answered that something is not there.
func isGone(err error) bool {
	return errors.Is(err, jetstream.ErrStreamNotFound) || errors.Is(err, jetstream.ErrConsumerNotFound) || errors.Is(err, jetstream.ErrMsgNotFound) ||
		errors.Is(err, jetstream.ErrBucketNotFound) || errors.Is(err, jetstream.ErrObjectNotFound)
}
