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
func Table(s summary.Summary) (typeset.Table, error) {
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

var scoreHeader = fmt.Sprintf("score per %d games", summary.MatchGames)

func matchTable(m *summary.Match) typeset.Table {
	cells := func(name string, row summary.MatchRow) []string {
		return []string{
			name, figure.Count(row.Games), stats.FormatWDL(row.WDL), figure.Decimal(row.Points, 2), Estimate(row.Score),
			figure.Decimal(row.MeanPlySeconds, 3), figure.Decimal(row.SlowestPlySeconds, 3),
		}
	}
	t := typeset.Table{
		Header: []string{"board", "games", "W-D-L", "points", scoreHeader, "mean ply (s)", "slowest ply (s)"},
		Total:  cells("all", m.Total),
	}
	for _, row := range m.Rows {
		t.Rows = append(t.Rows, cells(row.Board, row))
	}
	return t
}

func pointTable(points []summary.Point, reference int) typeset.Table {
	t := typeset.Table{Header: []string{"setting", "games", "W-D-L", scoreHeader, "paired difference", "adjusted p"}}
	for i, point := range points {
		difference, p := change(point.Difference), stats.FormatP(point.Difference.P)
		if i == reference {
			difference, p = "reference", ""
		}
		t.Rows = append(t.Rows, []string{point.Label, figure.Count(point.Games), stats.FormatWDL(point.WDL), Estimate(point.Score), difference, p})
	}
	return t
}

// generatorTable has a column for each generator.
func generatorTable(g *summary.Generators) typeset.Table {
	t := typeset.Table{Header: []string{""}}
	// set fills a generator's cell in the row of a title, which it adds if need be.
	set := func(title string, generator int, value string) {
		row := slices.IndexFunc(t.Rows, func(cells []string) bool { return cells[0] == title })
		if row < 0 {
			row, t.Rows = len(t.Rows), append(t.Rows, append([]string{title}, make([]string, len(g.Rows))...))
		}
		t.Rows[row][1+generator] = value
	}
	for i, row := range g.Rows {
		t.Header = append(t.Header, row.Name)
		numbers, playouts := figure.InUnits(row.NumbersPerSecond, 1e6), figure.InUnits(row.PlayoutsPerSecond, 1e3)
		set("million numbers/s", i, figure.Decimal(numbers.Mean, 0)+" ("+figure.Interval(numbers, 0)+")")
		set("thousand playouts/s", i, figure.Decimal(playouts.Mean, 0)+" ("+figure.Interval(playouts, 0)+")")
		for _, test := range row.Tests {
			set("p of "+test.Name, i, stats.FormatP(test.P))
		}
		if c := g.EqualPlayouts; c != nil {
			set("score, equal playouts", i, Estimate(c.Points[i].Score))
		}
		if c := g.EqualTime; c != nil {
			set("score, equal time", i, Estimate(c.Points[i].Score))
		}
	}
	return t
}
