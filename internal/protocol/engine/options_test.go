package engine

import (
	"testing"
	"time"

	"darkchess/internal/protocol"
)

func TestCancellingSpendsTheTime(t *testing.T) {
	cancel := make(chan struct{})
	options := Options{Budget: protocol.Budget{Time: time.Hour}, Cancel: cancel}
	enough := options.StartPly(protocol.Allowance{})
	before := enough(1)
	if close(cancel); before || !enough(1) {
		t.Error("the budget should last until it is cancelled")
	}
}
