// Package samples stores self-play games, with what the search thought at each ply.
//
// A file keeps whole games and not single positions. That is ten times smaller, and
// leaves the training targets to be chosen when the networks are fitted.
package samples

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
)

// Game is one self-play game under [cdc.HW2].
type Game struct {
	Start cdc.Position
	Plies []Ply
	// Result is how the game ended or, if it was Adjudicated, how the last search expected it to.
	Result      Value
	Adjudicated bool
}

// Ply is a ply that was played, and the search of the position before it.
type Ply struct {
	cdc.Ply
	// Best is the search's move. Where a random one was played, the two differ.
	Best  cdc.Move
	Value Value
}

// Value holds each colour's prospect.
type Value [2]Prospect

// Prospect is a side's chance of winning, and its final lead if it does, as a share of [cdc.FullMaterial].
type Prospect struct{ Win, Lead float32 }

// ValueOf keeps the part of a forecast that the networks learn.
func ValueOf(forecast eval.Forecast) (value Value) {
	for side, p := range forecast {
		value[side] = Prospect{p.Win, p.WinLead}
	}
	return value
}

// Boards returns the board before each ply.
func (g *Game) Boards() []eval.Board {
	boards, board := make([]eval.Board, len(g.Plies)), eval.NewBoard(g.Start)
	for i, ply := range g.Plies {
		boards[i] = board
		board.Play(ply.Ply)
	}
	return boards
}
