package deal

import (
	"darkchess/cdc"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/material"
)

// Sparse returns a random deal from which each side has lost a random number of
// pieces, so it is often lopsided too. Each side keeps at least two, and red,
// who is to move, can move.
func Sparse(seed uint64) cdc.Position {
	const fewest, perSide, spread = 2, cdc.NumSquares / 2, 3
	random := prng.Seeded(seed)
	for {
		pieces := pieceSet()
		size := fewest + random.IntN(perSide-fewest)
		for first := 0; first < len(pieces); first += perSide {
			side := pieces[first : first+perSide]
			prng.Shuffle(random, side)
			for i := min(size+random.IntN(spread), perSide); i < perSide; i++ {
				side[i] = cdc.Empty
			}
		}
		prng.Shuffle(random, pieces[:])
		if position := faceUp(pieces); position.CanMove() {
			return position
		}
	}
}

// Scattered puts some pieces on random squares, with a random side to move.
func Scattered(seed uint64, living material.Set) cdc.Position {
	var squares [cdc.NumSquares]cdc.Piece
	for s := copy(squares[:], living.Pieces()); s < len(squares); s++ {
		squares[s] = cdc.Empty
	}
	random := prng.Seeded(seed)
	prng.Shuffle(random, squares[:])
	return faceUp(squares).WithTurn(cdc.Color(random.IntN(2)))
}
