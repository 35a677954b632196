package arena

import (
	"context"
	"fmt"
	"sync"
	"time"
)

// Watch tells the user what a long wait for an engine is for. A wait that is wrong,
// as for a reply that was not understood, may otherwise last half an hour in silence.
type Watch struct {
	// Tell is called on a goroutine of its own, once for each engine and request.
	Tell func(text string)
	// After, unless zero, replaces the five seconds that make a wait long.
	After time.Duration

	told sync.Map
}

type watchKey struct{}

// Over returns a context under which the waits for engines are watched.
func (w *Watch) Over(ctx context.Context) context.Context {
	return context.WithValue(ctx, watchKey{}, w)
}

// watchWait covers the wait for a request's reply, until stop is called. details may run on any goroutine.
func (c *contestant) watchWait(ctx context.Context, request string, limit time.Duration, details func() string) (stop func() bool) {
	w, watched := ctx.Value(watchKey{}).(*Watch)
	if !watched {
		return func() bool { return false }
	}
	long := w.After
	if long == 0 {
		if long = 5 * time.Second; c.thinking {
			long += max(c.budget.Time, DefaultPlyLimit)
		}
	}
	return time.AfterFunc(long, func() {
		if _, told := w.told.LoadOrStore([2]string{c.command, request}, true); !told {
			w.Tell(fmt.Sprintf("%q has not answered %s in %v, and has up to %v%s.", c.command, request, long, limit, details()))
		}
	}).Stop
}
