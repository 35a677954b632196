package playout

import (
	"math/bits"

	"darkchess/cdc"
)

// board is a position in bit slices: bit s of rank[i] is bit i of the rank code
// of the piece on square s. One comparison circuit then decides the captures of
// all kinds at once.
type board struct {
	own, enemy uint32 // own is the side to move
	rank       [3]uint32
}

// rankCodes keeps the order of the ranks. The king and the pawn, whose order is
// reversed when they meet, are the only codes with three equal bits.
var rankCodes = [cdc.NumKinds]uint32{
	cdc.King: 7, cdc.Guard: 5, cdc.Minister: 4, cdc.Rook: 3, cdc.Knight: 2, cdc.Cannon: 1, cdc.Pawn: 0,
}

func newBoard(position *cdc.Position) board { return boardOf(position.Turn(), position.Bitboard) }

func boardOf(turn cdc.Color, squaresOf func(cdc.Piece) uint32) board {
	var b board
	for kind := range cdc.Kind(cdc.NumKinds) {
		own, enemy := squaresOf(cdc.NewPiece(turn, kind)), squaresOf(cdc.NewPiece(turn.Opponent(), kind))
		b.own |= own
		b.enemy |= enemy
		for i := range b.rank {
			b.rank[i] |= (own | enemy) & -(rankCodes[kind] >> i & 1)
		}
	}
	return b
}

// lead returns the mover's face-up material less the enemy's.
func (b *board) lead() int {
	lead := 0
	for kind, code := range rankCodes {
		others := (b.rank[0] ^ -(code & 1)) | (b.rank[1] ^ -(code >> 1 & 1)) | (b.rank[2] ^ -(code >> 2))
		lead += (bits.OnesCount32(b.own&^others) - bits.OnesCount32(b.enemy&^others)) * cdc.Kind(kind).Value()
	}
	return lead
}
