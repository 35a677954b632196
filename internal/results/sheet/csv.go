package sheet

import (
	"encoding/csv"
	"io"

	"darkchess/internal/base/printable"
)

// WriteCSV writes each table's columns and rows, with an empty line between two tables.
func (s Sheet) WriteCSV(w io.Writer) error {
	var rows [][]string
	for _, table := range s.Tables {
		if len(table.Columns) == 0 {
			continue
		}
		if rows != nil {
			rows = append(rows, nil)
		}
		for _, row := range append([][]string{table.Columns}, table.Rows...) {
			cells := make([]string, len(row))
			for i, cell := range row {
				if cell != "-" { // which stands for no value
					cells[i] = printable.Value(cell)
				}
			}
			rows = append(rows, cells)
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
