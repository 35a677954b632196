package finding

import (
	"fmt"
	"slices"

	"darkchess/internal/present/figure"
	"darkchess/internal/present/report/typeset"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Table returns the numbers behind a summary's figure.
func Table(s Source) (typeset.Table, error) {
	switch {
	case s.Match != nil:
		return matchTable(s.Match), nil
	case s.Sweep != nil:
		return pointTable(s.Sweep.Points, s.Sweep.Best), nil
	case s.Ablation != nil:
		return pointTable(s.Ablation.Points(), 0), nil
	case s.Generators != nil:
		return generatorTable(s.Generators), nil
	}
	return typeset.Table{}, fmt.Errorf("a summary of the kind %s has no table, only a figure", s.Kind)
}

// newTable starts a table that has names in its first column, and numbers in the others.
func newTable(header ...string) typeset.Table {
	return typeset.Table{Header: typeset.PlainRow(header...), AlignRight: append([]bool{false}, slices.Repeat([]bool{true}, len(header)-1)...)}
}

var scoreHeader = fmt.Sprintf("score per %d games", summary.MatchGames)

func matchTable(m *summary.Match) typeset.Table {
	cells := func(name string, row summary.MatchRow) typeset.Row {
		return typeset.PlainRow(name, figure.Count(row.Games), stats.FormatWDL(row.WDL), figure.Decimal(row.Points, 2),
			figure.Decimal(row.MeanPlySeconds, 3), figure.Decimal(row.SlowestPlySeconds, 3))
	}
	t := newTable("board", "games", "W-D-L", "points", "mean ply (s)", "slowest ply (s)")
	t.Total = cells("all", m.Total)
	for _, row := range m.Rows {
		t.Rows = append(t.Rows, cells(row.Board, row))
	}
	return t
}

func pointTable(points []summary.Point, reference int) typeset.Table {
	t := newTable("setting", "games", "W-D-L", scoreHeader, "paired difference", "adjusted p")
	for i, point := range points {
		difference, p := figure.Change(point.Difference.Estimate), stats.FormatP(point.Difference.P)
		if i == reference {
			difference, p = "reference", ""
		}
		t.Rows = append(t.Rows, typeset.PlainRow(point.Label, figure.Count(point.Games), stats.FormatWDL(point.WDL), Estimate(point.Score), difference, p))
	}
	return t
}

// generatorTable has the p-value of each statistical test, which the figure lacks.
func generatorTable(g *summary.Generators) typeset.Table {
	var t typeset.Table
	for i, row := range g.Rows {
		header, cells := []string{"generator"}, []string{row.Name}
		for _, test := range row.Tests {
			header, cells = append(header, test.Name), append(cells, stats.FormatP(test.P))
		}
		if i == 0 {
			t = newTable(header...)
		}
		t.Rows = append(t.Rows, typeset.PlainRow(cells[:min(len(cells), len(t.Header))]...))
	}
	return t
}
