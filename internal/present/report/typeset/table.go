package typeset

import "slices"

// Row is the cells of a row of a table.
type Row [][]Span

// PlainRow returns a row of text without styles.
func PlainRow(cells ...string) (row Row) {
	for _, cell := range cells {
		row = append(row, plain(cell))
	}
	return row
}

// Table is text in rows and columns.
type Table struct {
	Header Row
	Rows   []Row
	// Total, if there is one, is a last row in bold.
	Total Row
	// AlignRight is true for the columns of numbers. It may end early.
	AlignRight []bool
}

func (t Table) alignsRight(column int) bool {
	return column < len(t.AlignRight) && t.AlignRight[column]
}

const (
	columnGap  = 10.0
	rowPadding = 1.2
)

// wrappedRow is the lines of each cell of a row.
type wrappedRow struct {
	cells [][]line
	font  font
}

func (r wrappedRow) height() float64 {
	lines := 1
	for _, cell := range r.cells {
		lines = max(lines, len(cell))
	}
	return float64(lines)*r.font.lineHeight() + 2*rowPadding
}

// Table adds a table, which floats if it has a caption. Only one that is
// longer than a page is split, and repeats its header.
func (d *Document) Table(t Table, captionText []Span) {
	bold, widths := Bold.font(small), d.columnWidths(t)
	rows := []wrappedRow{d.wrapRow(t.Header, widths, bold)}
	for _, cells := range t.Rows {
		rows = append(rows, d.wrapRow(cells, widths, small))
	}
	if t.Total != nil {
		rows = append(rows, d.wrapRow(t.Total, widths, bold))
	}
	caption := d.wrap(captionText, small, textWidth)
	heightOf := func(rows []wrappedRow) float64 {
		height := 1.5*blockGap + float64(len(caption))*small.lineHeight()
		for _, row := range rows {
			height += row.height()
		}
		return height
	}
	set := func() {
		d.y += blockGap / 2
		d.flow(caption, margin, small)
		d.y += blockGap / 2
		d.setRows(t, rows, widths)
		d.y += 2 * blockGap
	}
	switch height := heightOf(rows); {
	case height > pageBottom-margin:
		d.reserve(heightOf(rows[:min(4, len(rows))]))
		set()
	case len(caption) == 0:
		d.reserve(height)
		set()
	default:
		d.place(float{height, set})
	}
}

// setRows sets the header, which is the first row, and the others under it.
func (d *Document) setRows(t Table, rows []wrappedRow, widths []float64) {
	width := spanned(widths)
	left := (pageWidth - width) / 2
	setRow := func(row wrappedRow) {
		x := left
		for column, cell := range row.cells {
			for i, l := range cell {
				indent := 0.0
				if t.alignsRight(column) {
					indent = widths[column] - l.width
				}
				d.setLine(l, x+indent, d.y+rowPadding+float64(i)*row.font.lineHeight(), row.font, ink)
			}
			x += widths[column] + columnGap
		}
		d.y += row.height()
	}
	setHeader := func() {
		d.rule(left, width, d.y, 0.8, ink)
		setRow(rows[0])
		d.rule(left, width, d.y, 0.4, ink)
	}
	setHeader()
	// Where cells wrap, the eye needs help to keep to a row.
	ruled := slices.ContainsFunc(rows[1:], func(row wrappedRow) bool { return row.height() > 2*row.font.lineHeight() })
	for i, row := range rows[1:] {
		switch {
		case d.y+row.height() > pageBottom:
			d.newPage()
			d.reserve(rows[0].height() + row.height())
			setHeader()
		case i == len(t.Rows):
			d.rule(left, width, d.y, 0.4, ink)
		case ruled && i > 0:
			d.rule(left, width, d.y, 0.4, faint)
		}
		setRow(row)
	}
	d.rule(left, width, d.y, 0.8, ink)
}

// columnWidths fits each column to its cells and lets the header wrap. While
// the table is too wide, the widest column gives way.
func (d *Document) columnWidths(t Table) []float64 {
	const headerWrapsAt = 90
	bold := Bold.font(small)
	widths := make([]float64, len(t.Header))
	widen := func(row Row, f font, limit float64) {
		for column, cell := range row {
			for _, l := range d.wrap(cell, f, limit) {
				widths[column] = max(widths[column], l.width)
			}
		}
	}
	widen(t.Header, bold, headerWrapsAt)
	widen(t.Total, bold, textWidth)
	for _, row := range t.Rows {
		widen(row, small, textWidth)
	}
	for spanned(widths) > textWidth {
		widths[slices.Index(widths, slices.Max(widths))]--
	}
	return widths
}

// spanned returns the width of columns and the gaps between them.
func spanned(widths []float64) float64 {
	total := -columnGap
	for _, width := range widths {
		total += width + columnGap
	}
	return total
}

func (d *Document) wrapRow(cells Row, widths []float64, f font) wrappedRow {
	row := wrappedRow{font: f}
	for column, cell := range cells {
		row.cells = append(row.cells, d.wrap(cell, f, widths[column]))
	}
	return row
}
