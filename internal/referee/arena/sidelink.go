package arena

import (
	"context"
	"fmt"
	"time"
)

// sideLink speaks the side games' protocol, which frames its lines as MGTP does.
type sideLink struct {
	*client
	state *sideState
}

func (l sideLink) setUp(ctx context.Context) error {
	_, err := l.ask(ctx, fmt.Sprint("20 start ", l.state.game.Name, " ", l.state.start), l.limits.startup())
	return err
}

func (l sideLink) announce(ctx context.Context, _ *contestant) error {
	_, err := l.ask(ctx, "21 play "+l.state.last, l.patience())
	return err
}

func (l sideLink) genmove(ctx context.Context) (string, time.Duration, error) {
	const movesAhead = 20
	_, offered := l.clock()
	if l.hasGameClock() {
		offered /= movesAhead
	}
	answer, err := l.withWarnings(func(wait time.Duration) (reply, error) {
		return l.ask(ctx, fmt.Sprint("22 go ", offered.Milliseconds()), wait)
	})
	return answer.text, answer.elapsed, err
}
