package mgtp

import (
	"errors"
	"slices"

	"darkchess/cdc"
)

const initBoardArguments = cdc.NumSquares + cdc.NumPieces

// parseInitBoard reads 32 squares from a8 to d1, and 14 counts.
func parseInitBoard(args []string) (cdc.Position, error) {
	setup := cdc.Setup{Turn: cdc.NoColor}
	var shown, kingFirst [cdc.NumPieces]int
	for i, letter := range args[:cdc.NumSquares] {
		piece, err := cdc.ParsePiece(letter)
		if err != nil {
			return cdc.Position{}, err
		}
		setup.Squares[cdc.NewSquare(i%cdc.NumFiles, cdc.NumRanks-1-i/cdc.NumFiles)] = piece
		if piece.FaceUp() {
			shown[piece]++
			setup.Turn = cdc.Red // until a genmove or a move says otherwise
		}
	}
	for piece, text := range args[cdc.NumSquares:] {
		count, err := parseCount(text)
		if err != nil {
			return cdc.Position{}, err
		}
		kingFirst[piece] = count
	}

	misfit := errors.New("the counts fit the board neither as living nor as face-down pieces")
	for _, setup.Hidden = range hiddenReadings(kingFirst, shown) {
		if surplusHidden(setup) != 0 {
			continue
		}
		position, err := cdc.NewPosition(setup)
		if err == nil {
			return position, nil
		}
		misfit = err
	}
	return cdc.Position{}, misfit
}

// hiddenReadings returns the face-down pieces that the counts may stand for, the
// preferred reading first. Engines disagree on whether they count living or
// face-down pieces, and on whether each side starts with its king or its pawns.
func hiddenReadings(counts, shown [cdc.NumPieces]int) [][cdc.NumPieces]int {
	reversed := counts
	slices.Reverse(reversed[:cdc.NumKinds])
	slices.Reverse(reversed[cdc.NumKinds:])
	lessShown := func(living [cdc.NumPieces]int) [cdc.NumPieces]int {
		for piece := range living {
			living[piece] -= shown[piece]
		}
		return living
	}
	return [][cdc.NumPieces]int{lessShown(counts), lessShown(reversed), counts, reversed}
}
