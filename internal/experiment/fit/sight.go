package fit

import (
	"slices"
	"unsafe"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/base/vector"
	"darkchess/internal/chess/material"
)

// row is one piece's units, or their slopes.
type row = [eval.Width]float32

// rowsOf returns some weights as rows that share their memory.
func rowsOf[T any](part *T) []row {
	return unsafe.Slice((*row)(unsafe.Pointer(part)), unsafe.Sizeof(*part)/unsafe.Sizeof(row{}))
}

// Where the rows of an [eval.Sight] start, among its flat weights.
const (
	observerKinds = eval.CoveredKind + 1
	seenStride    = eval.NumOffsets * eval.Width
	kindStride    = (eval.CoveredPiece + 1) * seenStride
	firstSquares  = observerKinds * kindStride
	squaresStride = eval.NumPlaces * eval.Width
	sightSize     = firstSquares + observerKinds*squaresStride
)

// seenRows holds the start of the rows for each piece that an observer of some colour sees.
var seenRows = func() (table [2][16]int32) {
	for side := range cdc.NoColor {
		for piece := range cdc.Piece(cdc.NumPieces) {
			table[side][piece] = int32(eval.Relative(side, piece)) * seenStride
		}
		table[side][cdc.FaceDown] = eval.CoveredPiece * seenStride
	}
	return table
}()

// wayRows holds what is added to those, by the observer's kind, its square and the other
// square, and poolRows the same for the hidden pool. Seeing itself leads it to the row of its square.
var wayRows, poolRows = func() (ways [observerKinds][cdc.NumSquares][cdc.NumSquares]int32, pool [observerKinds][cdc.NumSquares]int32) {
	for kind := range observerKinds {
		itself := cdc.FaceDown
		if kind != eval.CoveredKind {
			itself = cdc.NewPiece(cdc.Red, cdc.Kind(kind))
		}
		for from := range cdc.Square(cdc.NumSquares) {
			for other := range cdc.Square(cdc.NumSquares) {
				ways[kind][from][other] = int32(kind*kindStride + eval.Offset(from, other)*eval.Width)
			}
			ways[kind][from][from] = int32(firstSquares+kind*squaresStride+eval.Place(from)*eval.Width) - seenRows[cdc.Red][itself]
			pool[kind][from] = int32(kind*kindStride + eval.PoolOffset*eval.Width)
		}
	}
	return ways, pool
}()

// pieceOfBit names the bits of a [material.Set].
var pieceOfBit = [cdc.NumSquares]cdc.Piece((^material.Set(0)).Pieces())

func codes(pieces *[cdc.NumSquares]cdc.Piece) *[cdc.NumSquares]uint8 {
	return (*[cdc.NumSquares]uint8)(unsafe.Pointer(pieces))
}

// observer is a piece, or a face-down square as one side would flip it.
type observer struct {
	side cdc.Color
	kind cdc.Kind
}

// pickBoard picks the rows for what an observer sees from a square, and for that square.
func (o observer) pickBoard(pick *vector.Pick, b *eval.Board, from cdc.Square) {
	pick.Codes, pick.ByCode, pick.ByPlace, pick.Places = codes(&b.Squares), &seenRows[o.side], &wayRows[o.kind][from], b.Occupied()
}

// pickPool picks the rows for the kinds of the face-down pieces. They are the same from any square.
func (o observer) pickPool(pick *vector.Pick, b *eval.Board) {
	pick.Codes, pick.ByCode, pick.ByPlace, pick.Places = codes(&pieceOfBit), &seenRows[o.side], &poolRows[o.kind], uint32(b.Hidden)
}

// sight is a first layer at work.
type sight struct {
	// weights are rounded as those that play are. The optimiser keeps finer ones, in which small steps add up.
	weights []int16
	// lists hold a gradient that has yet to be added up, by the kind of observer. Kinds share no
	// rows, so they can be added up side by side, each within the processor's cache.
	// The picks point into the examples, which must stay as they are until then.
	lists [observerKinds]struct {
		slopes []row
		picks  []vector.Pick
	}
}

// fixedSight rounds the [eval.Sight] that some weights begin with.
func fixedSight(weights []float32) []int16 {
	fixed := make([]int16, sightSize)
	vector.Fix(fixed, weights[:sightSize])
	return fixed
}

func newSight(w *eval.Sight) *sight { return &sight{weights: fixedSight(eval.Flat(w))} }

// next returns a new entry, to be filled in: slopes, and the rows that have them.
func (s *sight) next(kind cdc.Kind) (*row, *vector.Pick) {
	list := &s.lists[kind]
	n := len(list.picks)
	if n == cap(list.picks) || n == cap(list.slopes) {
		list.slopes, list.picks = slices.Grow(list.slopes, n+1), slices.Grow(list.picks, n+1)
	}
	list.slopes, list.picks = list.slopes[:n+1], list.picks[:n+1]
	return &list.slopes[n], &list.picks[n]
}

// addBoard takes the slopes of the units of an observer on a square, and adds those before the rectifier to a total.
func (s *sight) addBoard(o observer, b *eval.Board, from cdc.Square, total, slopes, units *row) {
	before, pick := s.next(o.kind)
	o.pickBoard(pick, b, from)
	vector.Unrectify(before, total, slopes, units)
}

// addPool takes that total, once for all the squares of an observer.
func (s *sight) addPool(o observer, b *eval.Board, total *row) {
	slopes, pick := s.next(o.kind)
	o.pickPool(pick, b)
	*slopes = *total
}

// drain adds one kind's slopes to a gradient, and forgets them.
func (s *sight) drain(kind int, gradient []float32) {
	list := &s.lists[kind]
	vector.ScatterPicked(list.slopes, gradient, list.picks)
	list.slopes, list.picks = list.slopes[:0], list.picks[:0]
}

// add adds some rows to a sum.
func add(sum, rows []float32) { vector.Combine(sum, rows, []float32{1}) }
