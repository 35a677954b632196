package eval

import (
	"math/bits"

	"darkchess/cdc"
)

// Every piece looks at the board mirrored so that it stands on a1-b4.
const (
	placeFiles, placeRanks = cdc.NumFiles / 2, cdc.NumRanks / 2
	offsetFiles            = cdc.NumFiles + placeFiles - 1
	offsetRanks            = cdc.NumRanks + placeRanks - 1

	// NumPlaces bounds [Place], and NumOffsets bounds [Offset].
	NumPlaces  = placeFiles * placeRanks
	NumOffsets = offsetFiles * offsetRanks
)

// mirrored returns a square as a piece on observer sees it.
func mirrored(observer, s cdc.Square) (file, rank int) {
	file, rank = s.File(), s.Rank()
	if observer.File() >= placeFiles {
		file = cdc.NumFiles - 1 - file
	}
	if observer.Rank() >= placeRanks {
		rank = cdc.NumRanks - 1 - rank
	}
	return file, rank
}

// Place numbers a square, the same for its mirror images.
func Place(s cdc.Square) int {
	file, rank := mirrored(s, s)
	return rank*placeFiles + file
}

// Offset numbers the way from one square to another.
func Offset(observer, other cdc.Square) int { return int(offsets[observer][other]) }

var offsets = func() (table [cdc.NumSquares][cdc.NumSquares]uint8) {
	for observer := range cdc.Square(cdc.NumSquares) {
		ownFile, ownRank := mirrored(observer, observer)
		for other := range cdc.Square(cdc.NumSquares) {
			file, rank := mirrored(observer, other)
			table[observer][other] = uint8((rank-ownRank+placeRanks-1)*offsetFiles + file - ownFile + placeFiles - 1)
		}
	}
	return table
}()

// Relative recolours a piece so that side's pieces are red.
func Relative(side cdc.Color, piece cdc.Piece) cdc.Piece {
	return cdc.NewPiece(piece.Color()^side, piece.Kind())
}

// NumQuietStages bounds [QuietStage].
const NumQuietStages = 16

// QuietStage groups the counts of plies since the last capture.
func QuietStage(quiet int) int { return min(max(0, quiet)/4, NumQuietStages-1) }

// The material network's inputs: one that is always on, one for each living
// piece, and for each living kind one that says what threatens it.
const (
	dangers      = 4 * 2
	firstLiving  = 1
	firstDangers = firstLiving + cdc.NumSquares
	// NumInputs is their number.
	NumInputs = firstDangers + cdc.NumPieces*dangers
)

// AppendInputs appends the rows of the material network's inputs that are on.
func (n *Networks) AppendInputs(rows []*[Hidden]float32, b *Board) []*[Hidden]float32 {
	living, hidden := b.Living, b.Hidden
	if b.Turn == cdc.Black {
		living, hidden = living.Swapped(), hidden.Swapped()
	}
	rows = append(rows, &n.Inputs[0])
	for rest := uint32(living); rest != 0; rest &= rest - 1 {
		rows = append(rows, &n.Inputs[firstLiving+bits.TrailingZeros32(rest)])
	}
	counts := living.Counts()
	for piece := range cdc.Piece(cdc.NumPieces) {
		if counts[piece] > 0 {
			rows = append(rows, &n.Inputs[firstDangers+int(piece)*dangers+danger(&counts, piece)])
		}
	}
	for rest := uint32(hidden); rest != 0; rest &= rest - 1 {
		rows = append(rows, &n.Pool[bits.TrailingZeros32(rest)])
	}
	return rows
}

// danger tells apart 0, 1, 2 and more enemies that can hunt a piece unpunished,
// and whether an equal could be traded for it.
func danger(counts *[cdc.NumPieces]int, piece cdc.Piece) int {
	hunters, equals := 0, 0
	for kind := range cdc.Kind(cdc.NumKinds) {
		switch count := counts[cdc.NewPiece(piece.Color().Opponent(), kind)]; {
		case kind == piece.Kind():
			equals = count
		case kind.Takes(piece.Kind()):
			hunters += count
		}
	}
	return 2*min(hunters, 3) + min(equals, 1)
}
