package bitboard

// The kinds, numbered as in package cdc.
const (
	king = iota
	guard
	minister
	rook
	knight
	cannon
	pawn
)

// Board is where the pieces stand.
type Board struct {
	// Sides and Kinds hold only face-up pieces. Kinds has a spare set, since a
	// power of two saves bounds checks.
	Sides    [2]uint32
	Kinds    [8]uint32
	FaceDown uint32
}

// FaceUp returns the face-up pieces.
func (b *Board) FaceUp() uint32 { return b.Sides[0] | b.Sides[1] }

// Occupied returns all pieces.
func (b *Board) Occupied() uint32 { return b.FaceUp() | b.FaceDown }

// prey returns the enemies that each of a side's kinds may take from the next square.
func (b *Board) prey(side uint8) (prey [8]uint32) {
	enemies, k := b.Sides[side&1^1], &b.Kinds
	prey[king] = enemies &^ k[pawn]
	prey[guard] = enemies &^ k[king]
	prey[minister] = prey[guard] &^ k[guard]
	prey[rook] = prey[minister] &^ k[minister]
	prey[knight] = prey[rook] &^ k[rook]
	prey[pawn] = enemies & (k[king] | k[pawn])
	return prey
}

// Targets returns where a side's piece of a kind may go from its square.
func (b *Board) Targets(side, kind, from uint8) uint32 {
	steps := Around(from) &^ b.Occupied()
	if kind == cannon {
		return steps | Jumps(from, b.Occupied())&b.Sides[side&1^1]
	}
	return steps | Around(from)&b.prey(side)[kind&7]
}

// CanStepOrCapture reports whether a side has a move other than a flip.
func (b *Board) CanStepOrCapture(side uint8) bool {
	var buffer [8]uint16
	return Spread(b.Sides[side&1])&^b.Occupied() != 0 || len(AppendCaptures(buffer[:0], b, side)) > 0
}

// AppendCaptures appends a side's captures, from the king's to the pawns', and then the cannons'.
func AppendCaptures[Move ~uint16](moves []Move, b *Board, side uint8) []Move {
	own, prey := b.Sides[side&1], b.prey(side)
	for kind := range pawn + 1 {
		for movers := own & b.Kinds[kind] & Spread(prey[kind]); movers != 0; movers &= movers - 1 {
			moves = AppendFrom(moves, First(movers), Around(First(movers))&prey[kind])
		}
	}
	for cannons := own & b.Kinds[cannon]; cannons != 0; cannons &= cannons - 1 {
		moves = AppendFrom(moves, First(cannons), Jumps(First(cannons), b.Occupied())&b.Sides[side&1^1])
	}
	return moves
}

// AppendSteps appends a side's moves to an empty square.
func AppendSteps[Move ~uint16](moves []Move, b *Board, side uint8) []Move {
	empty := ^b.Occupied()
	for movers := b.Sides[side&1] & Spread(empty); movers != 0; movers &= movers - 1 {
		moves = AppendFrom(moves, First(movers), Around(First(movers))&empty)
	}
	return moves
}

// AppendFlips appends the flips, each a move from a square to itself.
func AppendFlips[Move ~uint16](moves []Move, b *Board) []Move {
	for rest := b.FaceDown; rest != 0; rest &= rest - 1 {
		moves = AppendFrom(moves, First(rest), rest&-rest)
	}
	return moves
}

// AppendFrom appends the moves from a square to each of the targets.
func AppendFrom[Move ~uint16](moves []Move, from uint8, targets uint32) []Move {
	for ; targets != 0; targets &= targets - 1 {
		moves = append(moves, Move(from)*numSquares+Move(First(targets)))
	}
	return moves
}
