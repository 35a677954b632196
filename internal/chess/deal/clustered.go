package deal

import (
	"cmp"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/base/prng"
)

// Clustering says how much of a deal follows smooth noise and how much is
// chance. Each runs from 0, a uniform deal, to 1.
type Clustering struct {
	// Colour gathers each side's pieces in regions.
	Colour float64
	// Strength gathers strong pieces, of both sides, apart from weak ones.
	Strength float64
}

// Clustered returns all 32 pieces face up, with red to move. Red gets the half
// of the squares that is lowest in one field, and each side's pieces go from
// king to pawns by the height of another.
func Clustered(seed uint64, clustering Clustering) cdc.Position {
	squares := make([]cdc.Square, cdc.NumSquares)
	for i := range squares {
		squares[i] = cdc.Square(i)
	}
	sortByField(squares, field(prng.Derive(seed, 0), clustering.Colour))
	strength := field(prng.Derive(seed, 1), clustering.Strength)
	sortByField(squares[:cdc.NumSquares/2], strength)
	sortByField(squares[cdc.NumSquares/2:], strength)

	var board [cdc.NumSquares]cdc.Piece
	for i, piece := range pieceSet() {
		board[squares[i]] = piece
	}
	return faceUp(board)
}

func sortByField(squares []cdc.Square, heights [cdc.NumSquares]float64) {
	slices.SortStableFunc(squares, func(a, b cdc.Square) int { return cmp.Compare(heights[a], heights[b]) })
}

// field gives each square a height that mixes smooth noise with white noise.
func field(seed uint64, smoothness float64) (heights [cdc.NumSquares]float64) {
	const wavelength = 3 // squares
	white := prng.Seeded(seed)
	shiftX, shiftY := white.Float64(), white.Float64()
	for s := range cdc.Square(cdc.NumSquares) {
		smooth := smoothNoise(seed, shiftX+float64(s.File())/wavelength, shiftY+float64(s.Rank())/wavelength)
		heights[s] = mix(white.Float64(), smooth, smoothness)
	}
	return heights
}

// smoothNoise is seeded 2-D value noise in [0, 1), for x and y that are not
// negative: random heights at whole coordinates, joined by smoothstep.
func smoothNoise(seed uint64, x, y float64) float64 {
	column, row := uint64(x), uint64(y)
	height := func(column, row uint64) float64 {
		return float64(float64(prng.Derive(seed, column<<32|row)>>11) / (1 << 53))
	}
	across, up := smoothstep(x-float64(column)), smoothstep(y-float64(row))
	return mix(
		mix(height(column, row), height(column+1, row), across),
		mix(height(column, row+1), height(column+1, row+1), across), up)
}

// The conversions in these two forbid fused multiply-add, so that a seed gives
// the same deal on every processor.
func smoothstep(t float64) float64    { return float64(t*t) * (3 - float64(2*t)) }
func mix(a, b, share float64) float64 { return a + float64((b-a)*share) }
