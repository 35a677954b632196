package gamestate

import (
	"darkchess/cdc"
	"darkchess/internal/chess/bitboard"
)

// AppendCaptures appends the legal captures.
func (g *State) AppendCaptures(moves []cdc.Move) []cdc.Move {
	s := &g.now.position
	own, enemies := s.Sides[s.Turn&1], s.Sides[s.Turn&1^1]
	k := &s.kinds
	prey := enemies &^ k[cdc.Pawn]
	moves = appendSteps(moves, own&k[cdc.King], prey)
	prey = enemies
	for kind := cdc.Guard; kind <= cdc.Knight; kind++ {
		prey &^= k[kind-1]
		moves = appendSteps(moves, own&k[kind], prey)
	}
	moves = appendSteps(moves, own&k[cdc.Pawn], enemies&(k[cdc.King]|k[cdc.Pawn]))
	for cannons := own & k[cdc.Cannon]; cannons != 0; cannons &= cannons - 1 {
		from := bitboard.First(cannons)
		moves = appendFrom(moves, from, bitboard.Jumps(from, s.Occupied())&enemies)
	}
	return moves
}

// AppendFlips appends the legal flips.
func (g *State) AppendFlips(moves []cdc.Move) []cdc.Move {
	for rest := g.now.FaceDown; rest != 0; rest &= rest - 1 {
		moves = append(moves, cdc.NewMove(bitboard.First(rest), bitboard.First(rest)))
	}
	return moves
}

// AppendMoves appends all legal moves: captures, steps and flips.
func (g *State) AppendMoves(moves []cdc.Move) []cdc.Move {
	return g.AppendFlips(g.AppendSteps(g.AppendCaptures(moves)))
}

// AppendSteps appends the legal moves to an empty square.
func (g *State) AppendSteps(moves []cdc.Move) []cdc.Move {
	return appendSteps(moves, g.now.Sides[g.now.Turn&1], ^g.now.Occupied())
}

// CanMove reports whether the side to move has a move.
func (g *State) CanMove() bool {
	if g.now.FaceDown != 0 {
		return g.now.Living.Side(g.now.Turn&1) != 0
	}
	if bitboard.Spread(g.now.Sides[g.now.Turn&1])&^g.now.Occupied() != 0 {
		return true
	}
	var buffer [cdc.MaxMoves]cdc.Move
	return len(g.AppendCaptures(buffer[:0])) > 0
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

func appendSteps(moves []cdc.Move, movers, targets uint32) []cdc.Move {
	for movers &= bitboard.Spread(targets); movers != 0; movers &= movers - 1 {
		from := bitboard.First(movers)
		moves = appendFrom(moves, from, bitboard.Around(from)&targets)
	}
	return moves
}

func appendFrom(moves []cdc.Move, from cdc.Square, targets uint32) []cdc.Move {
	for ; targets != 0; targets &= targets - 1 {
		moves = append(moves, cdc.NewMove(from, bitboard.First(targets)))
	}
	return moves
}
