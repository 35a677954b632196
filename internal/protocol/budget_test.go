package protocol

import (
	"testing"
	"time"
)

func TestTheUsersTimeOverridesAPlyLimitButNotAGameClock(t *testing.T) {
	for _, c := range []struct {
		flag, allowance time.Duration
		ofGame          bool
		want            time.Duration
	}{
		{0, 0, false, MaxThinkingTime}, {0, time.Minute, false, MaxThinkingTime}, {0, time.Second, false, time.Second},
		{time.Minute, time.Second, false, time.Minute}, {time.Minute, time.Second, true, time.Second}, {time.Second, time.Minute, true, time.Second},
	} {
		if got := (Budget{Time: c.flag}).Within(Allowance{Time: c.allowance, OfGame: c.ofGame}).Time; got != c.want {
			t.Errorf("--time %v with %v allowed: %v, want %v", c.flag, c.allowance, got, c.want)
		}
	}
}

func TestAPlayoutBudgetIgnoresTheClock(t *testing.T) {
	if enough := (Budget{Playouts: 100}).Within(Allowance{Time: time.Nanosecond}).Start(1); enough(99) || !enough(100) {
		t.Error("the budget should end at exactly 100 playouts")
	}
}
