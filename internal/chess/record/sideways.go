package record

import (
	"errors"
	"regexp"
	"strings"
	"unicode"

	"darkchess/cdc"
)

// A board that lies sideways has four rows of eight, one for each file. It can be turned
// or mirrored in four ways, so it is read only if both its files and its ranks are labelled.

var errSideways = errors.New("the board lies sideways, in rows of eight, and does not say which way round: " +
	"label its rows a to d and its columns 1 to 8, or write eight rows of four")

// labelEnds says at which ends a sideways board's rows have their labels. The first
// row settles it, since the third's label, c, is also a piece.
type labelEnds struct{ left, right bool }

var labelPunctuation = regexp.MustCompile(`[:()<>]|^([a-dA-D])\. `)

func isFileLabel(r rune) bool { return strings.ContainsRune("abcdABCD", r) }

// readFileRow takes a row of a sideways board, and reports whether the line was one.
func (d *diagram) readFileRow(l line) (bool, error) {
	marks, ends := []rune(withoutSeparators(labelPunctuation.ReplaceAllString(l.text, "$1"))), d.ends
	if len(marks) < cdc.NumRanks-1 || len(marks) > cdc.NumRanks+4 {
		return false, nil
	}
	first, last := marks[0], marks[len(marks)-1]
	if !d.sideways() {
		ends = labelEnds{isFileLabel(first) && !isPiece(first), isFileLabel(last) && !isPiece(last)}
	}
	var labels []rune
	if ends.left {
		labels, marks = append(labels, first), marks[1:]
	}
	if ends.right {
		labels, marks = append(labels, last), marks[:len(marks)-1]
	}
	if len(labels) == 0 || countStrays(string(marks)) > 1 {
		return false, nil
	}
	file := unicode.ToLower(labels[0])
	squares, err := parseSquares(string(marks))
	switch {
	case d.complete() && (d.sideways() || len(d.rows) == cdc.NumRanks):
		return true, errorAt(l.number, "%w", errSecondBoard)
	case d.begun() && !d.sideways():
		return true, errorAt(l.number, "the row has %d squares, want %d", len(marks), cdc.NumFiles)
	case err != nil:
		return true, errorAt(l.number, "%w", err)
	case !isFileLabel(file) || file != unicode.ToLower(labels[len(labels)-1]):
		return true, errorAt(l.number, "the row needs its file, a to d, where the first row has it")
	case len(squares) != cdc.NumRanks:
		return true, errorAt(l.number, "the row has %d squares, want %d", len(squares), cdc.NumRanks)
	}
	d.ends, d.dashes = ends, nil
	d.rows = append(d.rows, row{line: l.number, label: int(file-'a') + 1, squares: squares})
	return true, nil
}

// placeSideways puts each square where its two labels say.
func (d *diagram) placeSideways() (squares [cdc.NumSquares]cdc.Piece, err error) {
	if !isRankLabels(d.columns) {
		return squares, errorAt(d.rows[0].line, "%w", errSideways)
	}
	for i, r := range d.rows {
		file := i
		if d.rows[0].label != 1 {
			file = cdc.NumFiles - 1 - i
		}
		if r.label != file+1 {
			return squares, errorAt(r.line, "the file labels are out of order: this row should be file %c", 'a'+file)
		}
		for column, piece := range r.squares {
			squares[cdc.NewSquare(file, int(d.columns[column]-'1'))] = piece
		}
	}
	return squares, nil
}
