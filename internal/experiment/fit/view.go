package fit

import (
	"unsafe"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/bitboard"
)

// row is one piece's units, or their slopes.
type row = [eval.Width]float32

// Where the rows of an [eval.Sight] start, among its flat weights.
const (
	seenStride   = eval.NumOffsets * eval.Width
	kindStride   = (eval.CoveredPiece + 1) * seenStride
	firstSquares = int(unsafe.Offsetof(eval.Sight{}.Squares) / unsafe.Sizeof(float32(0)))
)

// view lists what there is to see on a board, for the observers of one colour.
type view struct {
	squares []cdc.Square
	// blocks holds the start of each square's rows, and pool that of each face-down piece's row.
	blocks, pool []int32
}

func (v *view) of(b *eval.Board, side cdc.Color) {
	v.squares, v.blocks, v.pool = v.squares[:0], v.blocks[:0], v.pool[:0]
	for rest := b.Occupied(); rest != 0; rest &= rest - 1 {
		square, seen := cdc.Square(bitboard.First(rest)), cdc.Piece(eval.CoveredPiece)
		if b.Squares[square].FaceUp() {
			seen = eval.Relative(side, b.Squares[square])
		}
		v.squares, v.blocks = append(v.squares, square), append(v.blocks, int32(seen)*seenStride)
	}
	for piece := cdc.Piece(0); piece < cdc.NumPieces && b.Hidden != 0; piece++ {
		for range b.Hidden.Count(piece) {
			v.pool = append(v.pool, int32(eval.Relative(side, piece))*seenStride+eval.PoolOffset*eval.Width)
		}
	}
}

// observer is the first layer at work on one square.
type observer struct {
	kind   cdc.Kind
	starts []int32
	units  row
}

// look adds what the observer sees from a square to its units, and rectifies them.
func (o *observer) look(sight *eval.Sight, v *view, from cdc.Square) {
	o.starts = append(append(o.starts[:0], v.blocks...), v.pool...)
	for i, square := range v.squares {
		if o.starts[i] += int32(eval.Offset(from, square) * eval.Width); square == from {
			o.starts[i] = int32(firstSquares + (int(o.kind)*eval.NumPlaces+eval.Place(from))*eval.Width - int(o.kind)*kindStride)
		}
	}
	vector.Gather(o.units[:], o.rowsIn(sight), o.starts)
	vector.Mask(o.units[:], o.units[:])
}

// learn turns the slopes of the units into those before the rectifier, and adds them to a gradient.
func (o *observer) learn(gradient *eval.Sight, slopes *row) {
	vector.Mask(slopes[:], o.units[:])
	vector.Scatter(slopes[:], o.rowsIn(gradient), o.starts)
}

// rowsIn returns the weights that the observer's starts count from.
func (o *observer) rowsIn(sight *eval.Sight) []float32 {
	return eval.Flat(sight)[int(o.kind)*kindStride:]
}

// addScaled adds a row, times a factor, to a sum.
func addScaled(sum, row []float32, factor float32) { vector.Combine(sum, row, []float32{factor}) }
