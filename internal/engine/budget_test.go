package engine

import (
	"testing"
	"time"
)

func TestDeadline(t *testing.T) {
	for _, c := range []struct{ flag, allowance, want time.Duration }{
		{0, 0, MaxThinkingTime}, {0, time.Minute, MaxThinkingTime}, {0, time.Second, time.Second},
		{time.Minute, time.Second, time.Minute},
	} {
		before := time.Now()
		deadline := Budget{Time: c.flag}.Deadline(c.allowance)
		if deadline.Before(before.Add(c.want)) || deadline.After(time.Now().Add(c.want)) {
			t.Errorf("--time %v with %v allowed: %v, want %v", c.flag, c.allowance, deadline.Sub(before), c.want)
		}
	}
}

func TestAPlayoutBudgetIgnoresTheClock(t *testing.T) {
	if enough := (Budget{Playouts: 100}).Start(time.Nanosecond); enough(99) || !enough(100) {
		t.Error("the budget should end at exactly 100 playouts")
	}
}
