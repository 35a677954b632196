package arena

import (
	"context"
	"fmt"
	"strings"
	"time"
)

// sideLink speaks the side games' protocol, which frames its lines as MGTP does.
type sideLink struct {
	*client
	state *sideState
}

func (l sideLink) setUp(ctx context.Context) error {
	if _, err := l.ask(ctx, fmt.Sprint("20 start ", l.state.game.Name, " ", l.state.start), l.limits.startup()); err != nil {
		return err
	}
	return l.announce(ctx, nil)
}

// announce tells of an outcome of chance as it does of a move.
func (l sideLink) announce(ctx context.Context, _ *contestant) error {
	for word := range strings.FieldsSeq(l.state.last) {
		if _, err := l.ask(ctx, "21 play "+word, l.patience()); err != nil {
			return err
		}
	}
	return nil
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
