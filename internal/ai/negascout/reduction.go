package negascout

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/repeatable"
)

// The parts of a reduction, in hundredths of a ply. They were tuned together, by SPSA.
const (
	baseReduction = 30
	// lateReduction is for each unit of log(depth) * log(the move's place in the order).
	lateReduction = 45
	// gapReduction is for each unit of logit below the policy's first choice.
	gapReduction = 42
	// principalRelief is taken off on the principal line.
	principalRelief = 50
)

const logScale = 32

var logs = func() (table [cdc.MaxMoves + 2]int32) {
	for i := 1; i < len(table); i++ {
		table[i] = int32(logScale * repeatable.Log(float64(i)))
	}
	return table
}()

// reduction returns the depth that the i-th move of a position loses until it shows itself to be good.
func (s *Search) reduction(move cdc.Move, i, depth, ply int, principal bool) int {
	if !s.config.Reductions || depth < 2 || i == 0 || s.isCapture(move) {
		return 0
	}
	hundredths := baseReduction + lateReduction*logs[depth]*logs[i+1]/(logScale*logScale) + gapReduction*s.lists[ply].gaps[i]/eval.LogitScale
	if principal {
		hundredths -= principalRelief
	}
	return max(0, min(int(hundredths/100), depth-1))
}

// isTooLate reports whether the i-th move is a step that comes too late, this near the horizon, to be
// searched at all: late move pruning. No flip is listed at such a depth, so only steps come after it.
func (s *Search) isTooLate(move cdc.Move, i, depth int) bool {
	const deepest = 3
	c := &s.config
	return c.LateSteps > 0 && i >= c.LateSteps+depth*depth && c.Reductions && depth <= deepest && depth < c.FlipDepth && s.isStep(move)
}
