package brain

import (
	"io"
	"strings"
	"testing"
	"time"

	"darkchess/internal/protocol"
)

func TestNoMoveOutlastsTheManagersClock(t *testing.T) {
	for info, want := range map[string]time.Duration{
		"":                                      5 * time.Second,
		"timeout_turn 300":                      300 * time.Millisecond,
		"timeout_match 0,time_left 50":          5 * time.Second,
		"time_left 0":                           0,
		"timeout_match 20200":                   time.Second,
		"timeout_match 180000,time_left 2200":   100 * time.Millisecond,
		"timeout_match 180000,time_left -5":     0,
		"time_left 2147483647,timeout_turn 700": 700 * time.Millisecond,
	} {
		var got time.Duration
		g := Gomocup{Player: NewPlayer(nil), Log: io.Discard, Budget: func(limit time.Duration) protocol.Budget {
			got = limit
			return protocol.Budget{Playouts: 1}
		}}
		err := g.Serve(strings.NewReader("START 15\nINFO "+strings.ReplaceAll(info, ",", "\nINFO ")+"\nBEGIN\n"), io.Discard)
		if err != nil || got != want {
			t.Errorf("%s: %v (%v), want %v", info, got, err, want)
		}
	}
}
