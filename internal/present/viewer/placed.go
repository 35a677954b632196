package viewer

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/base/printable"
	"darkchess/internal/chess/record"
)

// placedBoard returns the board file of what stands in the placer. Its errors speak of pieces, since nobody typed a file.
func placedBoard(r *http.Request) (string, error) {
	var placed struct{ Squares, Turn, Hidden string }
	data, err := readBody(r, maxRequest)
	if err == nil {
		err = json.Unmarshal(data, &placed)
	}
	if err != nil {
		return "", err
	}
	squares, err := record.ParseSquares(placed.Squares)
	if err != nil || len(squares) != cdc.NumSquares {
		return "", fmt.Errorf("%.40q is not the %d squares of a board", placed.Squares, cdc.NumSquares)
	}
	setup := cdc.Setup{Turn: cdc.Red}
	if placed.Turn == cdc.Black.String() {
		setup.Turn = cdc.Black
	}
	covered := 0
	for i, piece := range squares {
		if setup.Squares[cdc.NewSquare(i%cdc.NumFiles, cdc.NumRanks-1-i/cdc.NumFiles)] = piece; piece == cdc.FaceDown {
			covered++
		}
	}
	// A full board tells which pieces are hidden.
	if covered > 0 && slices.Contains(squares, cdc.Empty) {
		if setup.Hidden, err = countHidden(placed.Hidden, covered); err != nil {
			return "", err
		}
	}
	position, err := cdc.NewPosition(setup)
	if err != nil {
		return "", err
	}
	return record.Diagram(position), checkGame(cdc.NewGame(position, cdc.HW2))
}

func countHidden(names string, covered int) (counts [cdc.NumPieces]int, err error) {
	named := 0
	for _, name := range names {
		pieces, err := record.ParseSquares(string(name)) // none, for a space or a comma
		if err != nil || len(pieces) > 0 && !pieces[0].FaceUp() {
			return counts, fmt.Errorf("“%c” is no piece: want KGMRNCP or 帥仕相俥傌炮兵 for red, and kgmrncp or 將士象車馬包卒 for black", name)
		}
		for _, piece := range pieces {
			counts[piece]++
			named++
		}
	}
	if named != covered {
		return counts, fmt.Errorf("the board has %s, and the list names %d", printable.Count(covered, "face-down piece"), named)
	}
	return counts, nil
}
