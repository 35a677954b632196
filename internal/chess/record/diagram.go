package record

import (
	"slices"
	"strconv"
	"strings"

	"darkchess/cdc"
)

// diagram gathers the lines that describe the start position.
type diagram struct {
	rows []row
	// files is the line of file labels, "abcd" or "dcba", or "" if there is none.
	files string

	counts     [cdc.NumPieces]int
	countsLine int // 0 if no line gave them
	turn       cdc.Color
	turnLine   int // 0 if no line gave it
}

func (d *diagram) begun() bool    { return len(d.rows) > 0 }
func (d *diagram) complete() bool { return len(d.rows) == cdc.NumRanks }

func (d *diagram) addRow(r row) error {
	switch {
	case len(r.squares) != cdc.NumFiles:
		return errorAt(r.line, "the row has %d squares, want %d", len(r.squares), cdc.NumFiles)
	case d.complete():
		return errorAt(r.line, "a ninth row: a file holds one board of %d rows", cdc.NumRanks)
	}
	d.rows = append(d.rows, r)
	return nil
}

func (d *diagram) addOneLine(line int, squares []cdc.Piece, side string) error {
	switch {
	case d.begun():
		return errorAt(line, "a second board: a file holds one")
	case len(squares) != cdc.NumSquares:
		return errorAt(line, "the board has %d squares, want %d", len(squares), cdc.NumSquares)
	}
	for i := 0; i < cdc.NumSquares; i += cdc.NumFiles {
		d.rows = append(d.rows, row{line: line, squares: squares[i : i+cdc.NumFiles]})
	}
	if side == "" {
		return nil
	}
	return d.setTurn(line, sideNames[side])
}

func (d *diagram) setTurn(line int, turn cdc.Color) error {
	if d.turnLine != 0 && d.turn != turn {
		return errorAt(line, "the side to move is %v here, but %v on line %d", turn, d.turn, d.turnLine)
	}
	d.turn, d.turnLine = turn, line
	return nil
}

// readFileLabels takes a line such as "a b c d", and reports whether it was one.
func (d *diagram) readFileLabels(l line) (bool, error) {
	files := strings.ToLower(withoutSeparators(l.text))
	if files != "abcd" && files != "dcba" {
		return false, nil
	}
	if d.files != "" && d.files != files {
		return true, errorAt(l.number, "the files are labelled both %s and %s", d.files, files)
	}
	d.files = files
	return true, nil
}

// readCounts takes a line of 14 numbers, and reports whether it was one.
func (d *diagram) readCounts(l line) (bool, error) {
	fields := strings.Fields(l.text)
	if len(fields) < cdc.NumKinds || strings.Trim(l.text, "0123456789 ") != "" {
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
	lastLine := d.rows[len(d.rows)-1].line
	if !d.complete() {
		return cdc.Position{}, errorAt(lastLine, "the board has %d rows, want %d", len(d.rows), cdc.NumRanks)
	}
	squares, tally, err := d.place()
	if err != nil {
		return cdc.Position{}, err
	}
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
func (d *diagram) place() (squares [cdc.NumSquares]cdc.Piece, t tally, err error) {
	upwards := d.rows[0].label == 1
	for i, r := range d.rows {
		rank := cdc.NumRanks - 1 - i
		if upwards {
			rank = i
		}
		if r.label != rank+1 && (r.label != 0 || upwards) {
			return squares, t, errorAt(r.line, "the rank labels are out of order: this row should be rank %d", rank+1)
		}
		for file, piece := range r.squares {
			if d.files == "dcba" {
				file = cdc.NumFiles - 1 - file
			}
			squares[cdc.NewSquare(file, rank)] = piece
			t[piece]++
		}
	}
	return squares, t, d.checkPieceSet(t)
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
