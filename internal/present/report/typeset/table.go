package typeset

import "slices"

// Table is text in rows and columns. The first column is aligned left and the
// others, which hold numbers, right.
type Table struct {
	Header []string
	Rows   [][]string
	// Total, if there is one, is a last row in bold.
	Total []string
	// LastIsText aligns the last column left as well.
	LastIsText bool
}

const (
	columnGap  = 13.0
	rowPadding = 1.2
	// shortTable is the most rows that are kept on one page.
	shortTable = 16
)

// tableRow is the lines of each cell of a row.
type tableRow struct {
	cells [][]line
	font  font
}

func (r tableRow) height() float64 {
	lines := 1
	for _, cell := range r.cells {
		lines = max(lines, len(cell))
	}
	return float64(lines)*r.font.lineHeight() + 2*rowPadding
}

// Table adds a table. A long one goes on over pages and repeats its header.
func (d *Document) Table(t Table, captionText []Span) {
	bold := Bold.font(small)
	widths := d.columnWidths(t)
	header := d.wrapRow(t.Header, widths, bold)
	var rows []tableRow
	for _, cells := range t.Rows {
		rows = append(rows, d.wrapRow(cells, widths, small))
	}
	if t.Total != nil {
		rows = append(rows, d.wrapRow(t.Total, widths, bold))
	}

	caption := d.wrap(captionText, small, textWidth)
	height := 2*blockGap + float64(len(caption))*small.lineHeight() + header.height()
	kept := rows
	if len(rows) > shortTable {
		kept = rows[:3]
	}
	for _, row := range kept {
		height += row.height()
	}
	d.reserve(height)
	d.y += blockGap / 2
	d.flow(caption, margin, small)
	d.y += blockGap / 2

	width := spanned(widths)
	left := (pageWidth - width) / 2
	setHeader := func() {
		d.rule(left, width, d.y, 0.8)
		d.setRow(header, left, widths, t.LastIsText)
		d.rule(left, width, d.y, 0.4)
	}
	setHeader()
	for i, row := range rows {
		if d.y+row.height() > pageBottom {
			d.newPage()
			setHeader()
		}
		if i == len(t.Rows) {
			d.rule(left, width, d.y, 0.4)
		}
		d.setRow(row, left, widths, t.LastIsText)
	}
	d.rule(left, width, d.y, 0.8)
	d.y += 2 * blockGap
}

// columnWidths fits each column to its cells and lets the header wrap. While
// the table is too wide, the widest column gives way.
func (d *Document) columnWidths(t Table) []float64 {
	const headerWrapsAt = 90
	bold := Bold.font(small)
	widths := make([]float64, len(t.Header))
	for column, title := range t.Header {
		for _, l := range d.wrap(plain(title), bold, headerWrapsAt) {
			widths[column] = max(widths[column], l.width)
		}
		for _, row := range t.Rows {
			widths[column] = max(widths[column], d.width(row[column], small))
		}
		if t.Total != nil {
			widths[column] = max(widths[column], d.width(t.Total[column], bold))
		}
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

func (d *Document) wrapRow(cells []string, widths []float64, f font) tableRow {
	row := tableRow{font: f}
	for column, text := range cells {
		row.cells = append(row.cells, d.wrap(plain(text), f, widths[column]))
	}
	return row
}

func (d *Document) setRow(row tableRow, left float64, widths []float64, lastIsText bool) {
	for column, cell := range row.cells {
		for i, l := range cell {
			x := left
			if column > 0 && (!lastIsText || column < len(widths)-1) {
				x += widths[column] - l.width
			}
			d.setLine(l, x, d.y+rowPadding+float64(i)*row.font.lineHeight(), row.font, ink)
		}
		left += widths[column] + columnGap
	}
	d.y += row.height()
}
