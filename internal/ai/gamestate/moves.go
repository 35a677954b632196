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

// IsGuarded reports whether a neighbour of a move's destination could then take
// the piece that moved. It overlooks cannons.
func (g *State) IsGuarded(move cdc.Move) bool {
	s := &g.now.position
	mover := s.Squares[move.From()] % numCodes
	for near := bitboard.Around(move.To()) & s.Sides[s.Turn&1^1]; near != 0; near &= near - 1 {
		if kinds[s.Squares[bitboard.First(near)]%numCodes].Takes(kinds[mover]) {
			return true
		}
	}
	return false
}

// Rate writes the policy's logits of some legal moves: see [eval.Evaluator.Rate].
func (g *State) Rate(logits []int32, moves []cdc.Move) { g.evaluator.Rate(logits, &g.now.Board, moves) }
