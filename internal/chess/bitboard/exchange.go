package bitboard

import "math/bits"

// AppendSoundCaptures appends a side's captures on some squares, in no order. It leaves out those that give
// a piece for a much cheaper one, because a neighbour of the victim could take back. It overlooks cannons that could.
func AppendSoundCaptures[Move ~uint16](moves []Move, b *Board, side uint8, squares uint32) []Move {
	own, enemies, k := b.Sides[side&1], b.Sides[side&1^1], &b.Kinds
	// Each of these is the squares next to an enemy of some kind, or of a higher one.
	byKing := Spread(enemies & k[king])
	byGuard := byKing | Spread(enemies&k[guard])
	byMinister := byGuard | Spread(enemies&k[minister])
	byRook := byMinister | Spread(enemies&k[rook])
	byKnight := byRook | Spread(enemies&k[knight])
	belowGuard, belowCannon := ^(k[king] | k[guard]), k[rook]|k[knight]|k[pawn]

	prey := b.prey(side)
	prey[king] &^= belowGuard & (byKing | Spread(enemies&k[pawn]))
	prey[guard] &^= belowGuard & byGuard
	prey[minister] &^= belowCannon & byMinister
	prey[rook] &^= k[pawn] & byRook

	var north, south, east, west uint32 // the victims, by the way that the capture goes
	for kind, victims := range prey[:pawn+1] {
		movers := own & k[kind]
		north, south = north|movers<<numFiles&victims, south|movers>>numFiles&victims
		east, west = east|movers<<1&victims, west|movers>>1&victims
	}
	// Two ways at a time, since each loop's end is a branch that is often mispredicted.
	for rest := uint64(north&squares) | uint64(south&squares)<<numSquares; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		to := bit % numSquares
		moves = append(moves, Move((to-numFiles+bit/numSquares*2*numFiles)*numSquares+to))
	}
	for rest := uint64(east&squares&^fileA) | uint64(west&squares&^fileD)<<numSquares; rest != 0; rest &= rest - 1 {
		bit := bits.TrailingZeros64(rest)
		to := bit % numSquares
		moves = append(moves, Move((to-1+bit/numSquares*2)*numSquares+to))
	}
	for cannons := own & k[cannon]; cannons != 0; cannons &= cannons - 1 {
		moves = AppendFrom(moves, First(cannons), Jumps(First(cannons), b.Occupied())&enemies&squares&^(belowCannon&byKnight))
	}
	return moves
}
