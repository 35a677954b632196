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
			b.toggle(piece, cdc.Square(s))
		}
	}
	return b
}

// Play plays a legal ply, once the sides have their colours.
func (b *Board) Play(ply cdc.Ply) {
	from, to := ply.Move.From(), ply.Move.To()
	mover, victim := b.Squares[from], b.Squares[to]
	b.Quiet, b.Turn = b.Quiet+1, b.Turn.Opponent()
	if ply.Move.IsFlip() {
		mover, b.Hidden, b.Quiet = ply.Revealed, b.Hidden.Without(ply.Revealed), 0
		b.FaceDown &^= 1 << to
	} else {
		b.toggle(mover, from)
	}
	if victim.FaceUp() {
		b.toggle(victim, to)
		b.Living, b.Quiet = b.Living.Without(victim), 0
	}
	b.toggle(mover, to)
	b.Squares[from], b.Squares[to] = cdc.Empty, mover
}

func (b *Board) toggle(piece cdc.Piece, square cdc.Square) {
	b.Sides[piece.Color()] ^= 1 << square
	b.Kinds[piece.Kind()] ^= 1 << square
}
