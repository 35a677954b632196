package outcome

import (
	"fmt"
	"slices"

	"darkchess/internal/experiment/perfect"
	"darkchess/internal/experiment/rating"
	"darkchess/internal/experiment/study"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// OfSummary returns the tables of any kind of summary.
func OfSummary(s summary.Summary) sheet.Sheet {
	switch {
	case s.Ratings != nil:
		return rating.Sheet(s)
	case s.Perfect != nil:
		return sheet.Sheet{Conditions: []string{s.Conditions()}, Tables: []sheet.Table{perfect.Table(s.Perfect)}}
	case s.Match != nil:
		return sheet.Sheet{Conditions: []string{s.Conditions()}, Tables: []sheet.Table{matchTable(s.Match)}}
	}
	return study.Sheet(s)
}

func matchTable(m *summary.Match) sheet.Table {
	table := sheet.Table{Columns: []string{"board", "points", "W-D-L", summary.ScoreHeading, "95% interval"}}
	total := m.Total
	total.Board = "total"
	for _, row := range append(slices.Clone(m.Rows), total) {
		table.Add(row.Board, fmt.Sprintf("%.2f", row.Points), stats.FormatWDL(row.WDL), fmt.Sprintf("%.2f", row.Score.Mean), stats.FormatInterval(row.Score))
	}
	table.Notef("Elo: %s", stats.FormatElo(total.Elo))
	return table
}
