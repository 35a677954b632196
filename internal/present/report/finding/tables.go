package finding

import (
	"errors"
	"fmt"
	"slices"

	"darkchess/internal/present/figure"
	"darkchess/internal/present/report/typeset"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Table returns the numbers behind a summary's figure. Several studies of the generators may share one.
func Table(sources ...Source) (typeset.Table, error) {
	switch s := sources[0]; {
	case !slices.ContainsFunc(sources, func(s Source) bool { return s.Generators == nil }):
		return generatorTable(sources), nil
	case len(sources) > 1:
		return typeset.Table{}, errors.New("only studies of the generators share a table")
	case s.Match != nil:
		return matchTable(s.Match), nil
	case s.Sweep != nil:
		return pointTable(s.Sweep.Points, s.Sweep.Best), nil
	case s.Ablation != nil:
		return pointTable(s.Ablation.Points(), 0), nil
	}
	return typeset.Table{}, fmt.Errorf("a summary of the kind %s has no table, only a figure", sources[0].Kind)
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
		difference, p := change(point.Difference), stats.FormatP(point.Difference.P)
		if i == reference {
			difference, p = "reference", ""
		}
		t.Rows = append(t.Rows, typeset.PlainRow(point.Label, figure.Count(point.Games), stats.FormatWDL(point.WDL), Estimate(point.Score), difference, p))
	}
	return t
}

// Timed returns the first of some studies of the generators that has their speeds, or else the first.
func Timed(studies []Source) Source {
	return studies[max(0, slices.IndexFunc(studies, func(s Source) bool { return s.Generators.Timed() }))]
}

// generatorTable has a column for each generator. Speeds and tests need no agent, so they stand once.
func generatorTable(studies []Source) typeset.Table {
	measured, header := Timed(studies).Generators, []string{""}
	for _, row := range measured.Rows {
		header = append(header, row.Name)
	}
	t := newTable(header...)
	var (
		titles []string
		cells  = map[string][]string{}
	)
	set := func(title, generator, value string) {
		if cells[title] == nil {
			titles, cells[title] = append(titles, title), append([]string{title}, make([]string, len(measured.Rows))...)
		}
		if column := slices.Index(header, generator); column > 0 {
			cells[title][column] = value
		}
	}
	rate := func(e stats.Estimate, unit float64) string {
		e = figure.InUnits(e, unit)
		return figure.Decimal(e.Mean, 0) + " (" + figure.Interval(e, 0) + ")"
	}
	for _, row := range measured.Rows {
		if measured.Timed() {
			set("million numbers/s", row.Name, rate(row.NumbersPerSecond, 1e6))
			set("thousand playouts/s", row.Name, rate(row.PlayoutsPerSecond, 1e3))
		}
		for _, test := range row.Tests {
			set("p of "+test.Name, row.Name, stats.FormatP(test.P))
		}
	}
	for _, s := range studies {
		for _, c := range slices.DeleteFunc(Generators{s}.comparisons(), func(c *summary.Comparison) bool { return c == nil }) {
			for _, point := range c.Points {
				set(fmt.Sprintf("score of %s at %s, in %s", s.Setup.Subject(), brief(c.Budget), count(point.Games, "game")), point.Label, Estimate(point.Score))
			}
		}
	}
	for _, title := range titles {
		t.Rows = append(t.Rows, typeset.PlainRow(cells[title]...))
	}
	return t
}
