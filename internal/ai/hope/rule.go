package hope

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/repeatable"
	"darkchess/internal/chess/bitboard"
)

// AsChance puts a mean of playouts on the scale from 0 to 1 on which [Model.Playouts] learns it, as a chance of winning.
func AsChance(mean float64) float32 { return float32(float32(1+mean/playout.MaxValue) / 2) }

func logitOf(chance float32) float64 {
	const edge = 1e-3
	chance = min(max(chance, edge), 1-edge)
	return repeatable.Log(float64(chance / (1 - chance)))
}

// Ending reports whether a playout is over on a board, and if so its value for the mover.
func Ending(board *eval.Board) (value float64, over bool) {
	switch {
	case !board.CanStepOrCapture(uint8(board.Turn)):
		return playout.Value(playout.Loss, board.Living.Lead(board.Turn)), true
	case board.Quiet >= eval.QuietLimit:
		return playout.Value(playout.Draw, board.Living.Lead(board.Turn)), true
	}
	return 0, false
}

// Choices is what a playout may do on a board.
type Choices struct {
	// The first Len of Moves are the legal ones, each with the chance that a playout takes it.
	Moves   [cdc.MaxMoves]cdc.Move
	Chances [cdc.MaxMoves]float64
	Len     int
}

// List follows the baseline's rule: where there are captures, half of the time one of those, and else any move.
func (c *Choices) List(board *eval.Board) {
	moves := bitboard.AppendCaptures(c.Moves[:0], &board.Board, uint8(board.Turn))
	captures := len(moves)
	c.Len = len(bitboard.AppendSteps(moves, &board.Board, uint8(board.Turn)))
	for i := range c.Len {
		switch {
		case captures == 0:
			c.Chances[i] = 1 / float64(c.Len)
		case i < captures:
			c.Chances[i] = 0.5/float64(c.Len) + 0.5/float64(captures)
		default:
			c.Chances[i] = 0.5 / float64(c.Len)
		}
	}
}

// Mean returns the mover's mean over one real playout for each of the results.
func Mean(runner *playout.Runner, board *eval.Board, results []playout.Result) (mean float64) {
	start := playout.StartAt(&board.Board, board.Turn, int(board.Quiet))
	runner.Run(&start, results)
	for i := range results {
		mean += results[i].Value()
	}
	return mean / float64(len(results))
}
