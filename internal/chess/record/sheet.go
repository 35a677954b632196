package record

import (
	"cmp"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"darkchess/cdc"
)

// sheetDelimiters part the cells of a spreadsheet, or of a table in Markdown.
const sheetDelimiters = ",;\t|│"

// cellsThenText matches a row of a sheet that has a column of notes.
var cellsThenText = regexp.MustCompile(`^(?:[^,;]?[,;]){4,}[^,;]*\pL{3}`)

// sheet is a board in cells. There an empty square may be a blank cell, but so is the
// margin, and only the whole sheet tells which is which.
type sheet struct {
	// rows are the lines that have at most one character in each cell, but for the heading.
	rows []sheetRow
	// heading is the line of column labels, if any.
	heading sheetRow
	// hasSide says that some other line names the side to move.
	hasSide bool
}

type sheetRow struct {
	line int
	// part counts the lines of text above the row. Rows with no text between them have the same.
	part  int
	cells []string
}

func (r sheetRow) marks() string { return strings.Join(r.cells, "") }
func (r sheetRow) filled() bool  { return r.marks() != "" }

// span returns up to width cells from first on.
func (r sheetRow) span(first, width int) []string {
	return r.cells[min(first, len(r.cells)):min(first+width, len(r.cells))]
}

// rewriteSheet turns the rows of a sheet, if the lines hold one, into rows as they are typed.
func rewriteSheet(lines []string) error {
	for _, delimiter := range sheetDelimiters {
		if !slices.ContainsFunc(lines, func(raw string) bool { return strings.Count(raw, string(delimiter)) >= cdc.NumFiles-1 }) {
			continue
		}
		s := findSheet(lines, delimiter)
		if len(s.rows) < cdc.NumFiles || !strings.ContainsFunc(s.marks(), isPiece) {
			continue
		}
		err := s.fillBlanks()
		for _, r := range append(s.rows, s.heading) {
			if r.line != 0 {
				lines[r.line-1] = strings.Join(r.cells, "|")
			}
		}
		return err
	}
	return nil
}

func findSheet(lines []string, delimiter rune) (s sheet) {
	part := 0
	for i, raw := range lines {
		r := sheetRow{i + 1, part, splitCells(raw, delimiter)}
		marks, text := strings.ToLower(r.marks()), newLine(r.line, raw).text
		isRow := len(r.cells) >= cdc.NumFiles && !slices.ContainsFunc(r.cells, func(cell string) bool { return utf8.RuneCountInString(cell) > 1 })
		switch {
		case isRow && (isFileLabels(marks) || isRankLabels(marks)):
			s.heading, part = r, part+1
		case isRow && len(marks) > 2 && strings.Trim(marks, "0123456789") == "": // the counts
			part++
		case isRow && !namesSide(marks, len(r.cells)):
			s.rows = append(s.rows, r)
		case !isFrame(text):
			s.hasSide, part = s.hasSide || sidesIn(text) != nil, part+1
		}
	}
	return s
}

// namesSide reports whether a row's only mark is the side to move. An r may be a rook, and in a
// wide sheet a b may label an empty file.
func namesSide(marks string, cells int) bool {
	return slices.Contains([]string{"紅", "红", "黑"}, marks) || marks == "b" && cells <= cdc.NumRanks
}

func splitCells(raw string, delimiter rune) []string {
	text, _, _ := strings.Cut(strings.TrimLeft(raw, " *"), "#")
	if bare := strings.TrimSpace(text); strings.ContainsRune("|│", delimiter) && strings.HasPrefix(bare, string(delimiter)) {
		text = strings.TrimSuffix(bare[utf8.RuneLen(delimiter):], string(delimiter))
	}
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma = delimiter
	cells, err := reader.Read()
	if err != nil {
		return nil
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(strings.Map(plainRune, cell))
	}
	return cells
}

func (s *sheet) marks() (all string) {
	for _, r := range s.rows {
		all += r.marks()
	}
	return all
}

// fillBlanks writes "-" in the blank cells that are squares. A sheet that has marks for its
// empty squares is left alone, so that a cell which was forgotten there is an error.
func (s *sheet) fillBlanks() error {
	if strings.ContainsAny(s.marks(), spellings[cdc.Empty]) {
		return nil
	}
	width, labels := cdc.NumFiles, "12345678"
	if isRankLabels(s.heading.marks()) {
		width, labels = cdc.NumRanks, "abdABD" // c is also a piece
	}
	rows := slices.DeleteFunc(slices.Clone(s.rows), func(r sheetRow) bool {
		return !strings.ContainsAny(r.marks(), labels) && (width == cdc.NumFiles || !strings.ContainsAny(r.marks(), "cC"))
	})
	if !strings.ContainsAny(s.marks(), labels) {
		if rows = s.unlabelledRows(); len(rows) == cdc.NumFiles && len(rows[0].cells) >= cdc.NumRanks {
			return errorAt(rows[0].line, "%w", errSideways)
		}
	}
	first, found := s.firstColumn(rows, width, labels)
	if found && !slices.ContainsFunc(rows, func(r sheetRow) bool { return slices.Contains(r.span(first, width), "") }) {
		return nil
	}
	for _, r := range rows {
		if len(r.cells) != len(rows[0].cells) {
			return errorAt(r.line, "this row has %d cells, but the first has %d", len(r.cells), len(rows[0].cells))
		}
		for i, cell := range r.span(first, width) {
			r.cells[first+i] = cmp.Or(cell, "-")
		}
	}
	if !found {
		return errorAt(rows[0].line, "the sheet is wider than a board, and does not show which columns are the board's: label them a to d")
	}
	return nil
}

// unlabelledRows leaves out the blank rows that are plainly margin. If others remain, there will be too many.
func (s *sheet) unlabelledRows() []sheetRow {
	rows := slices.Clone(s.rows)
	filled := slices.DeleteFunc(slices.Clone(rows), func(r sheetRow) bool { return !r.filled() })
	if last := filled[len(filled)-1]; len(filled) > 1 && last.marks() == "r" && !s.hasSide {
		// Red is to move: it is no rook.
		filled = filled[:len(filled)-1]
		rows = slices.DeleteFunc(rows, func(r sheetRow) bool { return r.line >= last.line })
	}
	top, bottom := filled[0], filled[len(filled)-1]
	if between := slices.DeleteFunc(slices.Clone(rows), func(r sheetRow) bool { return r.line < top.line || r.line > bottom.line }); len(between) >= cdc.NumRanks {
		return between
	}
	return slices.DeleteFunc(rows, func(r sheetRow) bool { return r.part < top.part || r.part > bottom.part })
}

// firstColumn finds the board's left edge: by the rows' labels, the heading, or the pieces.
func (s *sheet) firstColumn(rows []sheetRow, width int, labels string) (first int, found bool) {
	left, right := len(rows[0].cells), 0
	for _, r := range rows {
		for i, cell := range r.cells {
			if cell != "" {
				left, right = min(left, i), max(right, i)
			}
		}
	}
	holdsLabel := func(column int) bool {
		return slices.ContainsFunc(rows, func(r sheetRow) bool { return column < len(r.cells) && strings.ContainsAny(r.cells[column], labels) })
	}
	switch {
	case holdsLabel(left):
		return left + 1, true
	case holdsLabel(right):
		return max(0, right-width), true
	case len(rows[0].cells) == width:
		return 0, true
	case s.heading.line != 0:
		return slices.IndexFunc(s.heading.cells, func(cell string) bool { return cell != "" }), true
	}
	return left, left == 0 || right-left+1 >= width
}
