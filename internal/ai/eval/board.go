package eval

import (
	"darkchess/cdc"
	"darkchess/internal/chess/bitboard"
	"darkchess/internal/chess/material"
)

// QuietLimit is the [Board.Quiet] at which a game is drawn.
const QuietLimit = 60

// Board is what the networks read of a position.
type Board struct {
	Squares [cdc.NumSquares]cdc.Piece
	bitboard.Board
	// Living includes Hidden, the pieces that are face down.
	Living, Hidden material.Set
	// Quiet counts the plies since the last capture or flip. Under a limit other
	// than [QuietLimit] it starts from the difference, not from zero.
	Quiet int16
	Turn  cdc.Color
}

// NewBoard returns a position's board, with a Quiet of zero.
func NewBoard(position cdc.Position) Board {
	b := Board{
		Squares: position.Setup().Squares, Board: bitboard.Board{FaceDown: position.Bitboard(cdc.FaceDown)},
		Living: material.LivingIn(position), Hidden: material.HiddenIn(position), Turn: position.Turn(),
	}
	for s, piece := range b.Squares {
		if piece.FaceUp() {
			b.Sides[piece.Color()] |= 1 << s
			b.Kinds[piece.Kind()] |= 1 << s
		}
	}
	return b
}
