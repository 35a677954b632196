package record

import (
	"errors"
	"regexp"
	"slices"
	"strings"

	"darkchess/cdc"
)

var oneLineBoard = regexp.MustCompile(`^(.{16,}?)(?:[ ,;]+(?i:(r|b|\?|red|black))(?: +\d+)*)?$`)

// readOneLine takes a whole board and perhaps its side, and reports whether the line was
// one. Numbers may follow, as they do in a table of perft counts.
func (d *diagram) readOneLine(l line) (bool, error) {
	match := oneLineBoard.FindStringSubmatch(l.text)
	if match == nil {
		return false, nil
	}
	text, side := match[1], strings.ToLower(match[2])
	squares, err := parseSquares(text)
	if side == "r" && len(squares) == cdc.NumSquares-1 && !slices.Contains(gapsIn(text), "") {
		text, side = l.text, "" // a rook on d1; if a square is missing instead, so is the side
		squares, err = parseSquares(text)
	}
	switch {
	case err != nil || len(squares) < cdc.NumSquares/2:
		return false, nil
	case d.begun():
		return true, errorAt(l.number, "%w", errSecondBoard)
	case len(squares) != cdc.NumSquares:
		return true, errorAt(l.number, "the board has %d squares, want %d", len(squares), cdc.NumSquares)
	}
	if err := checkGrouping(gapsIn(text)); err != nil {
		return true, errorAt(l.number, "%w", err)
	}
	for first := 0; first < len(squares); first += cdc.NumFiles {
		end := min(first+cdc.NumFiles, len(squares))
		d.rows = append(d.rows, row{line: l.number, squares: squares[first:end:end]})
	}
	if side == "" {
		return true, nil
	}
	return true, d.setTurn(l.number, sideNames[side])
}

// refuseCountedSquares keeps a board in another notation from passing for a title.
func refuseCountedSquares(l line) (bool, error) {
	if !countsEmptySquares(l.text) {
		return false, nil
	}
	return true, errorAt(l.number, "this is a board with its empty squares counted: write - for each one, in eight groups of four")
}

// gapsIn returns what stands between each square and the next.
func gapsIn(text string) []string {
	gaps := []string{""}
	for _, r := range text {
		if isPiece(r) {
			gaps = append(gaps, "")
		} else {
			gaps[len(gaps)-1] += string(r)
		}
	}
	return gaps[1 : len(gaps)-1]
}

// checkGrouping refuses a line whose squares are grouped in anything but ranks.
func checkGrouping(gaps []string) error {
	// The number of spaces counts only where it is regular.
	tidy := make([]string, len(gaps))
	for i, gap := range gaps {
		if tidy[i] = strings.ReplaceAll(gap, " ", ""); tidy[i] == "" && gap != "" {
			tidy[i] = " "
		}
	}
	switch {
	case groupedBy(cdc.NumRanks, gaps), groupedBy(cdc.NumRanks, tidy):
		return errSideways
	case groupedBy(cdc.NumFiles, tidy), groupedBy(cdc.NumSquares, tidy):
		return nil
	}
	return errors.New("the line's squares are grouped unevenly: want eight groups of four, or no groups")
}

// groupedBy reports whether the gaps differ from the first after each size squares, and only there.
func groupedBy(size int, gaps []string) bool {
	for i, gap := range gaps {
		if (gap != gaps[0]) != ((i+1)%size == 0) {
			return false
		}
	}
	return true
}
