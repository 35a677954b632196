package record

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"darkchess/cdc"
)

// diagram gathers the lines that describe the start position.
type diagram struct {
	rows []row
	// columns is the line of column labels, such as "abcd" or "87654321", or "" if there is none.
	columns     string
	columnsLine int
	// ends is zero unless the board lies sideways.
	ends labelEnds
	// dashes is a line such as "----" under a title. It is rank 8 only if the board has no other.
	dashes *dashes
	// If the board falls short, these may be its rows: frames of three or five dashes,
	// and the line of a title such as "Camp", or 0.
	nearRows []line
	wordLine int

	counts     [cdc.NumPieces]int
	countsLine int // 0 if no line gave them
	turn       cdc.Color
	turnLine   int // 0 if no line gave it
}

type dashes struct {
	row
	// fitsTitle says that the title is just as long.
	fitsTitle bool
}

var errSecondBoard = errors.New("a second board begins here: a file holds one")

func (d *diagram) begun() bool    { return len(d.rows) > 0 }
func (d *diagram) sideways() bool { return d.ends != labelEnds{} }

// complete reports whether the diagram may be whole.
func (d *diagram) complete() bool {
	if d.sideways() {
		return len(d.rows) == cdc.NumFiles
	}
	return len(d.rows) == cdc.NumRanks || len(d.rows) == cdc.NumRanks-1 && d.dashes != nil
}

func (d *diagram) addRow(r row) error {
	switch {
	case d.sideways() && d.complete():
		return errorAt(r.line, "%w", errSecondBoard)
	case len(d.rows) == cdc.NumRanks:
		return errorAt(r.line, "a ninth row, or a second board: a file holds one board of %d rows", cdc.NumRanks)
	case d.sideways(), len(r.squares) == cdc.NumRanks:
		return errorAt(r.line, "%w", errSideways)
	case len(r.squares) < cdc.NumFiles:
		return errorAt(r.line, "the row has %d squares, want %d: write - for each empty one", len(r.squares), cdc.NumFiles)
	case len(r.squares) > cdc.NumFiles:
		return errorAt(r.line, "the row has %d squares, want %d", len(r.squares), cdc.NumFiles)
	}
	d.rows = append(d.rows, r)
	return nil
}

// noteFrame remembers dashes that are one more or less than an empty row.
func (d *diagram) noteFrame(l line, underTitle bool) {
	if !underTitle && (l.text == "---" || l.text == "-----") {
		d.nearRows = append(d.nearRows, l)
	}
}

// miscountedRow blames the dashes that were taken for a frame, if the board has room for all such.
func (d *diagram) miscountedRow() error {
	if d.sideways() || len(d.nearRows) == 0 || len(d.rows)+len(d.nearRows) > cdc.NumRanks {
		return nil
	}
	return errorAt(d.nearRows[0].number, "the row has %d squares, want %d", len(d.nearRows[0].text), cdc.NumFiles)
}

// missingRows is the error for a board that ends too soon, with what may have become of a row.
func (d *diagram) missingRows(line int, where string) error {
	if err := d.miscountedRow(); err != nil {
		return err
	}
	lack, hint := "a row is", ""
	if len(d.rows) < cdc.NumRanks-1 {
		lack = "rows are"
	}
	if d.wordLine != 0 {
		hint = fmt.Sprintf(" (line %d was read as a title)", d.wordLine)
	}
	return errorAt(line, "the board has %d rows, want %d: %s missing%s%s", len(d.rows), cdc.NumRanks, lack, where, hint)
}

// settleDashes makes the dashes under the title the first row, if one is lacking and they look the part.
func (d *diagram) settleDashes() error {
	if d.dashes == nil || len(d.rows) != cdc.NumRanks-1 {
		return nil
	}
	if d.dashes.fitsTitle || !slices.ContainsFunc(d.rows, func(r row) bool { return r.bare }) {
		return errorAt(d.dashes.line, "these dashes seem to underline the title, and only 7 rows follow: "+
			"add the missing row, or if they are rank 8, put a blank line above them")
	}
	d.rows = slices.Insert(d.rows, 0, d.dashes.row)
	return nil
}

func (d *diagram) setTurn(line int, turn cdc.Color) error {
	if d.turnLine != 0 && d.turn != turn {
		return errorAt(line, "the side to move is %v here, but %v earlier", turn, d.turn)
	}
	d.turn, d.turnLine = turn, line
	return nil
}

// readColumnLabels takes a line such as "a b c d" or "8 7 6 5 4 3 2 1", and reports whether it was one.
func (d *diagram) readColumnLabels(l line) (bool, error) {
	columns := strings.ToLower(withoutSeparators(l.text))
	if !isFileLabels(columns) && !isRankLabels(columns) {
		return false, nil
	}
	if d.columns != "" && d.columns != columns {
		return true, errorAt(l.number, "the columns are labelled both %s and %s", d.columns, columns)
	}
	d.columns, d.columnsLine = columns, l.number
	return true, nil
}

// readCounts takes a line of 14 numbers, and reports whether it was one.
func (d *diagram) readCounts(l line) (bool, error) {
	fields := strings.FieldsFunc(l.text, isSeparator)
	if len(fields) < cdc.NumKinds || strings.Trim(strings.Join(fields, ""), "0123456789") != "" {
		return false, nil
	}
	if len(fields) != cdc.NumPieces || d.countsLine != 0 {
		return true, errorAt(l.number, "want one line of %d counts, in the order KGMRNCPkgmrncp", cdc.NumPieces)
	}
	for piece, field := range fields {
		count, err := strconv.ParseUint(field, 10, 8)
		if err != nil {
			return true, errorAt(l.number, "%s is too large for a count of pieces", field)
		}
		d.counts[piece] = int(count)
	}
	d.countsLine = l.number
	return true, nil
}

// position checks the diagram and returns what it shows.
func (d *diagram) position() (cdc.Position, error) {
	squares, err := d.place()
	if err != nil {
		return cdc.Position{}, err
	}
	var tally tally
	for _, piece := range squares {
		tally[piece]++
	}
	if err := d.checkPieceSet(tally); err != nil {
		return cdc.Position{}, err
	}
	lastLine := d.rows[len(d.rows)-1].line
	if d.turn == cdc.NoColor && slices.ContainsFunc(squares[:], cdc.Piece.FaceUp) {
		return cdc.Position{}, errorAt(max(lastLine, d.turnLine),
			`no side to move: want a line "red to move" or "black to move", or in the course's layout "* first 0" or "* first 1"`)
	}
	if d.countsLine == 0 && tally[cdc.FaceDown] > 0 && tally[cdc.Empty] > 0 {
		return cdc.Position{}, errorAt(lastLine,
			"a board with both empty and face-down squares needs a line of 14 counts of the face-down pieces, in the order KGMRNCPkgmrncp")
	}
	position, err := cdc.NewPosition(cdc.Setup{Squares: squares, Hidden: d.hidden(tally), Turn: d.turn})
	if err != nil {
		return cdc.Position{}, errorAt(d.countsLine, "%w", err) // all else has been checked
	}
	return position, nil
}

// tally counts the squares by what they hold.
type tally [cdc.FaceDown + 1]int

// place puts each row where its labels say, by default from a8 to d1.
func (d *diagram) place() (squares [cdc.NumSquares]cdc.Piece, err error) {
	if err := cmp.Or(d.miscountedRow(), d.settleDashes()); err != nil {
		return squares, err
	}
	switch lastLine := d.rows[len(d.rows)-1].line; {
	case d.sideways() && !d.complete():
		return squares, errorAt(lastLine, "the board has %d rows of eight, want %d", len(d.rows), cdc.NumFiles)
	case d.sideways():
		return d.placeSideways()
	case !d.complete():
		return squares, d.missingRows(lastLine, "")
	case isRankLabels(d.columns):
		return squares, errorAt(d.columnsLine, "the labels are for rows of eight, but the board has rows of four")
	}
	upwards := d.rows[0].label == 1
	for i, r := range d.rows {
		rank := cdc.NumRanks - 1 - i
		if upwards {
			rank = i
		}
		if r.label != rank+1 && (r.label != 0 || upwards) {
			return squares, errorAt(r.line, "the rank labels are out of order: this row should be rank %d", rank+1)
		}
		for file, piece := range r.squares {
			if d.columns == "dcba" {
				file = cdc.NumFiles - 1 - file
			}
			squares[cdc.NewSquare(file, rank)] = piece
		}
	}
	return squares, nil
}

// checkPieceSet blames the row that holds the first piece too many.
func (d *diagram) checkPieceSet(total tally) error {
	var seen tally
	for _, r := range d.rows {
		for _, piece := range r.squares {
			if seen[piece]++; piece.FaceUp() && seen[piece] > piece.Kind().Count() {
				return errorAt(r.line, "%d %v %vs (%v), but a side has only %d",
					total[piece], piece.Color(), piece.Kind(), piece, piece.Kind().Count())
			}
		}
	}
	return nil
}

// hidden returns the face-down pieces. The counts should be just those, but
// whoever edits a course file tends to leave them counting the living pieces.
// Their sum tells which, and with nothing face down they do not matter.
func (d *diagram) hidden(t tally) [cdc.NumPieces]int {
	if t[cdc.FaceDown] == 0 {
		return [cdc.NumPieces]int{}
	}
	hidden, sum := d.counts, 0
	for _, count := range hidden {
		sum += count
	}
	if sum == cdc.NumSquares-t[cdc.Empty] {
		for piece := range hidden {
			hidden[piece] -= t[piece]
		}
	}
	return hidden
}
