// Package sheet holds a run's results as tables of text, for a terminal, a page and a paper to show alike.
package sheet

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"darkchess/internal/base/printable"
)

// Sheet is all that is said of a run. Its text may be a user's, and is not escaped.
type Sheet struct {
	// Conditions has lines on who played, with what budgets and under which rules.
	Conditions []string `json:"conditions"`
	Tables     []Table  `json:"tables"`
	// Played counts games. Planned is the most that there will be, or 0 if results decide that.
	Played     int  `json:"played"`
	Planned    int  `json:"planned"`
	Unfinished bool `json:"unfinished"`
}

// Table has a cell for each column in each row. One without columns is only its notes.
type Table struct {
	Title   string     `json:"title,omitempty"`
	Columns []string   `json:"columns,omitempty"`
	Rows    [][]string `json:"rows,omitempty"`
	// Notes are sentences that follow the table.
	Notes []string `json:"notes,omitempty"`
	// AlignLeft suits a table of names more than of figures.
	AlignLeft bool `json:"alignLeft,omitempty"`
}

// Add appends a row. A cell that is no string is written as [fmt.Sprint] does.
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = fmt.Sprint(cell)
	}
	t.Rows = append(t.Rows, row)
}

// Notef appends a note.
func (t *Table) Notef(format string, args ...any) {
	t.Notes = append(t.Notes, fmt.Sprintf(format, args...))
}

// Formats holds the ways to write a sheet, by the names that users give.
var Formats = map[string]func(Sheet, io.Writer) error{"table": Sheet.Print, "table-csv": Sheet.WriteCSV, "latex": Sheet.WriteLaTeX}

// Only keeps one table. Those that have columns are numbered from 1.
func (s Sheet) Only(number int) (Sheet, error) {
	tables := slices.DeleteFunc(slices.Clone(s.Tables), func(t Table) bool { return len(t.Columns) == 0 })
	if number < 1 || number > len(tables) {
		return Sheet{}, fmt.Errorf("there is no table %d: it has %s", number, printable.Count(len(tables), "table"))
	}
	s.Tables = tables[number-1 : number]
	return s, nil
}

// progress returns a line on how far a run has got, unless it is finished.
func (s Sheet) progress() []string {
	if !s.Unfinished {
		return nil
	}
	line := "Unfinished: " + printable.Count(s.Played, "game") + " played"
	if s.Planned > 0 {
		line += fmt.Sprint(", of at most ", s.Planned)
	}
	return []string{line + "."}
}

// Print writes the sheet for a terminal.
func (s Sheet) Print(w io.Writer) error {
	var text strings.Builder
	printLines(&text, s.Conditions...)
	for _, table := range s.Tables {
		if text.Len() > 0 {
			text.WriteByte('\n')
		}
		table.print(&text)
	}
	for _, line := range s.progress() {
		printLines(&text, "", line)
	}
	_, err := io.WriteString(w, text.String())
	return err
}

func (t Table) print(text *strings.Builder) {
	if t.Title != "" {
		printLines(text, t.Title)
	}
	flags, end := tabwriter.AlignRight, "\t\n"
	if t.AlignLeft {
		flags, end = 0, "\n"
	}
	aligned := tabwriter.NewWriter(text, 0, 0, 2, ' ', flags)
	for _, row := range append([][]string{t.Columns}, t.Rows...) {
		cells := make([]string, len(row))
		for i, cell := range row {
			cells[i] = plain(cell)
		}
		if len(cells) > 0 {
			fmt.Fprint(aligned, strings.Join(cells, "\t"), end)
		}
	}
	_ = aligned.Flush() // a Builder never fails
	printLines(text, t.Notes...)
}

func printLines(text *strings.Builder, lines ...string) {
	for _, line := range lines {
		fmt.Fprintln(text, printable.Text(line))
	}
}
