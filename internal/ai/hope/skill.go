package hope

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
)

// Skill is how many times better the agent's odds of winning are than those of the small search whose games
// [Model.Points] was learned from. Without it, the agent would give up pieces to secure wins that are already safe.
type Skill float32

// Correct raises a side's odds of winning. Draws and losses shrink alike.
func (s Skill) Correct(forecast *eval.Forecast, _ *eval.Board, side cdc.Color) {
	own, other := &forecast[side&1], &forecast[side&1^1]
	shrink := 1 / (1 + float32(float32(s-1)*own.Win))
	own.Win, other.Win = float32(s)*own.Win*shrink, other.Win*shrink
}
