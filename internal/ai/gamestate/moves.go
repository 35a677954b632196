package gamestate

import (
	"darkchess/cdc"
	"darkchess/internal/chess/bitboard"
)

// AppendCaptures appends the legal captures.
func (g *State) AppendCaptures(moves []cdc.Move) []cdc.Move {
	return bitboard.AppendCaptures(moves, &g.now.Board.Board, uint8(g.now.Turn))
}

// AppendSteps appends the legal moves to an empty square.
func (g *State) AppendSteps(moves []cdc.Move) []cdc.Move {
	return bitboard.AppendSteps(moves, &g.now.Board.Board, uint8(g.now.Turn))
}

// AppendFlips appends the legal flips.
func (g *State) AppendFlips(moves []cdc.Move) []cdc.Move {
	return bitboard.AppendFlips(moves, &g.now.Board.Board)
}

// AppendMoves appends all legal moves: captures, steps and flips.
func (g *State) AppendMoves(moves []cdc.Move) []cdc.Move {
	return g.AppendFlips(g.AppendSteps(g.AppendCaptures(moves)))
}

// CanMove reports whether the side to move has a move.
func (g *State) CanMove() bool {
	if g.now.FaceDown != 0 {
		return g.now.Living.Side(g.now.Turn&1) != 0
	}
	return g.now.CanStepOrCapture(uint8(g.now.Turn))
}

// AppendSoundCaptures appends the captures on some squares that lose no material at once.
func (g *State) AppendSoundCaptures(moves []cdc.Move, squares uint32) []cdc.Move {
	return bitboard.AppendSoundCaptures(moves, &g.now.Board.Board, uint8(g.now.Turn), squares)
}

// Rate writes the policy's logits of some legal moves: see [eval.Evaluator.Rate].
func (g *State) Rate(logits []int32, moves []cdc.Move) { g.evaluator.Rate(logits, &g.now.Board, moves) }
