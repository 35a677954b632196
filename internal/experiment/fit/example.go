package fit

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/experiment/samples"
)

// example is a position, with what the networks should say of it.
type example struct {
	board eval.Board
	// target is how the game went on for the mover, and for the other side.
	target [2]result
	// best is the move for the policy, unless the example is valueOnly.
	best      cdc.Move
	valueOnly bool
	// leadless is set if the target has chances alone.
	leadless bool
}

// isCalm reports whether the best move is no capture. Only there is the evaluation used.
func (e *example) isCalm() bool { return e.valueOnly || !e.board.Squares[e.best.To()].FaceUp() }

// result is a side's chance of winning, and that chance times its final lead.
type result struct{ win, winTimesLead float32 }

func resultOf(p samples.Prospect) result { return result{p.Win, p.Win * p.Lead} }

// patience discounts a win for each ply that it takes. That is too little to
// trade against a piece, but enough to tell progress from shuffling.
const patience = 0.9997

// appendExamples appends an example for each ply of a game. See [Plan.Lambda].
func appendExamples(examples []example, game *samples.Game, lambda float32) []example {
	first := len(examples)
	for i, board := range game.Boards() {
		examples = append(examples, example{board: board, best: game.Plies[i].Best})
	}
	later := [2]result{resultOf(game.Result[cdc.Red]), resultOf(game.Result[cdc.Black])}
	for i := len(game.Plies) - 1; i >= 0; i-- {
		ply, e, kept := &game.Plies[i], &examples[first+i], lambda
		if ply.Move != ply.Best {
			kept = 0 // what followed a random move says nothing about good play here
		}
		for side := range later {
			expected := resultOf(ply.Value[side])
			later[side].win = patience * (float32(kept*later[side].win) + float32((1-kept)*expected.win))
			later[side].winTimesLead = patience * (float32(kept*later[side].winTimesLead) + float32((1-kept)*expected.winTimesLead))
		}
		e.target = [2]result{later[e.board.Turn], later[e.board.Turn.Opponent()]}
	}
	return examples
}
