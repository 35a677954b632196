package engine

import (
	"testing"
	"time"

	"darkchess/internal/protocol/seat"
)

func TestDeadline(t *testing.T) {
	for _, c := range []struct {
		flag, allowance time.Duration
		ofGame          bool
		want            time.Duration
	}{
		{0, 0, false, MaxThinkingTime}, {0, time.Minute, false, MaxThinkingTime}, {0, time.Second, false, time.Second},
		{time.Minute, time.Second, false, time.Minute}, {time.Minute, time.Second, true, time.Second}, {time.Second, time.Minute, true, time.Second},
	} {
		before := time.Now()
		deadline := Budget{Time: c.flag}.Deadline(seat.Allowance{Time: c.allowance, OfGame: c.ofGame})
		if deadline.Before(before.Add(c.want)) || deadline.After(time.Now().Add(c.want)) {
			t.Errorf("--time %v with %v allowed: %v, want %v", c.flag, c.allowance, deadline.Sub(before), c.want)
		}
	}
}

func TestAPlayoutBudgetIgnoresTheClock(t *testing.T) {
	if enough := (Budget{Playouts: 100}).Start(seat.Allowance{Time: time.Nanosecond}); enough(99) || !enough(100) {
		t.Error("the budget should end at exactly 100 playouts")
	}
}

func TestCancellingSpendsTheTime(t *testing.T) {
	cancel := make(chan struct{})
	enough := Budget{Time: time.Hour, Cancel: cancel}.Start(seat.Allowance{})
	before := enough(1)
	if close(cancel); before || !enough(1) {
		t.Error("the budget should last until it is cancelled")
	}
}
