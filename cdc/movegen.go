package cdc

import (
	"errors"
	"fmt"

	"darkchess/internal/chess/bitboard"
)

// MaxMoves bounds the number of legal moves, for sizing a buffer: four
// directions for each of 16 pieces, the cannons' jumps, and 32 flips.
const MaxMoves = 16*4 + 2*4 + NumSquares

// AppendMoves appends the legal moves to moves. It ignores the draw rules.
func (p Position) AppendMoves(moves []Move) []Move {
	if p.turn != NoColor {
		if p.board.FaceDown != 0 && p.Material(p.turn) == 0 {
			return moves
		}
		for own := p.board.Sides[p.turn]; own != 0; own &= own - 1 {
			from := bitboard.First(own)
			moves = bitboard.AppendFrom(moves, from, p.targets(Square(from)))
		}
	}
	return bitboard.AppendFlips(moves, &p.board)
}

// CanMove reports whether the side to move has a legal move. If not, it has lost.
func (p Position) CanMove() bool {
	if p.turn == NoColor {
		return p.board.FaceDown != 0
	}
	if p.board.FaceDown != 0 {
		return p.Material(p.turn) > 0
	}
	return p.board.CanStepOrCapture(uint8(p.turn))
}

// Check returns nil if a ply is legal, and otherwise says why it is not.
func (p Position) Check(ply Ply) error {
	if err := p.CheckMove(ply.Move); err != nil || !ply.Move.IsFlip() {
		return err
	}
	if !ply.Revealed.FaceUp() {
		return errors.New("a flip must reveal a piece")
	}
	if p.hidden[ply.Revealed] == 0 {
		return fmt.Errorf("no %s is left face down", ply.Revealed.describe())
	}
	return nil
}

// CheckMove is [Position.Check] before a flip's outcome is known.
func (p Position) CheckMove(m Move) error {
	from, to := m.From(), m.To()
	mover, victim := p.squares[from], p.squares[to]
	switch {
	case m.IsFlip() && mover != FaceDown:
		return fmt.Errorf("%v holds no face-down piece", from)
	case m.IsFlip() && !p.CanMove():
		return fmt.Errorf("%v has lost every piece", p.turn)
	case m.IsFlip():
		return nil
	case !mover.FaceUp():
		return fmt.Errorf("%v holds no face-up piece", from)
	case mover.Color() != p.turn:
		return fmt.Errorf("%v holds a %s, and %v is to move", from, mover.describe(), p.turn)
	case p.targets(from)&(1<<to) != 0:
		return nil
	case victim.FaceUp():
		return fmt.Errorf("the %s on %v cannot take the %s on %v", mover.describe(), from, victim.describe(), to)
	}
	return fmt.Errorf("the %s on %v cannot move to %v", mover.describe(), from, to)
}

// Perft counts the move sequences of a given length, ignoring the draw rules.
// A flip counts once for each different piece that it could reveal.
func (p Position) Perft(depth int) uint64 {
	if depth <= 0 {
		return 1
	}
	var buffer [MaxMoves]Move
	moves := p.AppendMoves(buffer[:0])
	if depth == 1 && p.board.FaceDown == 0 {
		return uint64(len(moves))
	}
	var count uint64
	for _, move := range moves {
		if !move.IsFlip() {
			count += p.After(Ply{Move: move}).Perft(depth - 1)
			continue
		}
		for piece := range Piece(NumPieces) {
			if p.hidden[piece] > 0 {
				count += p.After(Ply{move, piece}).Perft(depth - 1)
			}
		}
	}
	return count
}

// targets returns where the mover's piece on a square may go.
func (p *Position) targets(from Square) uint32 {
	return p.board.Targets(uint8(p.turn), uint8(p.squares[from].Kind()), uint8(from))
}
