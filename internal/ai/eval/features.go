package eval

import "darkchess/cdc"

// Every piece looks at the board mirrored so that it stands on a1-b4.
const (
	placeFiles, placeRanks = cdc.NumFiles / 2, cdc.NumRanks / 2
	offsetFiles            = cdc.NumFiles + placeFiles - 1
	offsetRanks            = cdc.NumRanks + placeRanks - 1

	// NumPlaces bounds [Place], and NumOffsets bounds [Offset].
	NumPlaces  = placeFiles * placeRanks
	NumOffsets = offsetFiles * offsetRanks
	// PoolOffset is that of an observer's own square, where no other piece can stand.
	PoolOffset = (placeRanks-1)*offsetFiles + placeFiles - 1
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
