package study

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Sheet returns a study's tables, and what may be concluded from them.
func Sheet(s summary.Summary) sheet.Sheet {
	result := sheet.Sheet{Conditions: []string{s.Conditions()}, Played: s.Setup.Games}
	switch {
	case s.Sweep != nil:
		result.Tables = sweepTables(s.Sweep)
	case s.Ablation != nil:
		result.Tables = ablationTables(s.Ablation)
	case s.Generators != nil:
		result.Tables = generatorTables(s.Generators)
	case s.SPRT != nil:
		result.Tables = []sheet.Table{sprtTable(s.SPRT)}
	case s.Tune != nil:
		result.Tables = tuneTables(s.Tune, s.Setup.Agent)
	}
	return result
}

// pointTables returns the table of some settings. If their boards were played again and
// brought new games, a second follows that holds for those boards alone.
func pointTables(points []summary.Point, reference int) []sheet.Table {
	table := pointTable(points, reference)
	table.Notes = slices.Concat(summary.Basis(summary.Results(points)...), summary.Alike(points))
	warnOfForfeits(&table, points...)
	own := summary.OnTheseBoards(points)
	// Random openings now and then coincide, which changes next to nothing.
	if own == nil || points[reference].Games < 3*points[reference].Starts {
		return []sheet.Table{table}
	}
	second := pointTable(own, reference)
	second.Title = "On these boards alone, where more games do narrow the intervals:"
	return []sheet.Table{table, second}
}

func pointTable(points []summary.Point, reference int) sheet.Table {
	table := sheet.Table{Columns: []string{
		"setting", "games", "W-D-L", summary.ScoreHeading, "95% interval", "less " + points[reference].Label, "95% interval", "adjusted p",
	}}
	for i, point := range points {
		difference, interval, p := "-", "-", "-"
		if d := point.Difference; i != reference {
			difference, interval, p = fmt.Sprintf("%+.*f", d.Decimals(2), d.Mean), stats.FormatInterval(d.Estimate), stats.FormatP(d.P)
		}
		table.Add(point.Label, point.Games, stats.FormatWDL(point.WDL), score(point.Result), stats.FormatInterval(point.Score), difference, interval, p)
	}
	return table
}

func score(r summary.Result) string { return fmt.Sprintf("%.2f", r.Score.Mean) }

func warnOfForfeits(table *sheet.Table, points ...summary.Point) {
	if sentences := summary.Forfeited(points...); sentences != nil {
		table.Notef("Warning: %s The journal has the causes.", strings.Join(sentences, " "))
	}
}

func sweepTables(s *summary.Sweep) []sheet.Table {
	tables, best := pointTables(s.Points, s.Best), s.Points[s.Best]
	table := &tables[0]
	worse, _, _ := summary.Split(s.Points, s.Best)
	if defaults := s.Axes.Defaults(); defaults != "" {
		table.Notef("Highest score: %s. Default: %s.", best.Label, defaults)
	} else {
		table.Notef("Highest score: %s.", best.Label)
	}
	table.Notef("Clearly worse than the highest: %s.", list(worse))
	if s.Axes.Defaults() != "" && s.Confirmation == nil && !s.Axes.AreDefault(best.Values) && (!best.Repeated() || best.RoundsTell()) {
		table.Notef("The highest of several scores is partly luck: --confirm N measures it on fresh games.")
	}
	return slices.Concat(gridTables(s), tables, confirmationTables(best.Label, s.Confirmation))
}

// gridTables lays out the scores of a sweep that has two axes.
func gridTables(s *summary.Sweep) []sheet.Table {
	if len(s.Axes) != 2 {
		return nil
	}
	down, across := s.Axes[0], s.Axes[1]
	table := sheet.Table{Title: "Score " + summary.ScoreHeading + ":", Columns: []string{down.Param}}
	for _, value := range across.Values {
		table.Columns = append(table.Columns, across.Param+"="+value)
	}
	for points := range slices.Chunk(s.Points, len(across.Values)) {
		row := []string{points[0].Values[0]}
		for _, point := range points {
			row = append(row, score(point.Result))
		}
		table.Rows = append(table.Rows, row)
	}
	return []sheet.Table{table}
}

func confirmationTables(label string, c *summary.Confirmation) []sheet.Table {
	if c == nil {
		return nil
	}
	points := []summary.Point{{Label: label, Result: c.Chosen, Difference: c.Difference}, {Label: "default", Result: c.Default}}
	if c.Identical {
		points[1].SameAs = label
	}
	tables := pointTables(points, 1)
	table := &tables[0]
	table.Title = fmt.Sprintf("Confirmation on fresh games, %s:", c.Boards)
	switch d := c.Difference; {
	case !d.Significant:
		table.Notef("Not confirmed: no clear difference from the default. %s", reach(d.Detectable))
	case d.Mean > 0 && c.SameBoards:
		table.Notef("Confirmed for these boards only, since they also made the choice: it scores more than the default.")
	case d.Mean > 0:
		table.Notef("Confirmed: it scores more than the default.")
	default:
		table.Notef("Refuted: it scores less than the default.")
	}
	return tables
}

func ablationTables(a *summary.Ablation) []sheet.Table {
	tables := pointTables(a.Points(), 0)
	helps, harms, unclear := summary.Split(a.Points(), 0)
	tables[0].Notef("Helps: %s. Harms: %s. No clear effect: %s.", list(helps), list(harms), list(unclear))
	return tables
}

func generatorTables(g *summary.Generators) []sheet.Table {
	return slices.Concat(measurementTables(g), comparisonTables(g.CountUnit(), g.EqualPlayouts), comparisonTables("time", g.EqualTime))
}

// measurementTables has what is measured without games, and so is in no journal.
func measurementTables(g *summary.Generators) []sheet.Table {
	if len(g.Rows) == 0 {
		return []sheet.Table{{Notes: []string{"The generators' speeds and tests are in the study's summary, and not in its journal."}}}
	}
	speeds := sheet.Table{Columns: []string{"generator", "bits", "million numbers/s", "95% interval", "thousand playouts/s", "95% interval"}}
	tests := sheet.Table{
		Title:   fmt.Sprintf("P-values of tests on %d numbers. A sound generator gives any value from 0 to 1; a fault gives a tiny one.", g.TestNumbers),
		Columns: []string{"generator"},
	}
	for _, test := range g.Rows[0].Tests {
		tests.Columns = append(tests.Columns, test.Name)
	}
	for _, row := range g.Rows {
		speeds.Add(slices.Concat([]any{row.Name, row.Bits}, rate(row.NumbersPerSecond, 1e6), rate(row.PlayoutsPerSecond, 1e3))...)
		cells := []string{row.Name}
		for _, test := range row.Tests {
			cells = append(cells, fmt.Sprintf("%.2g", test.P))
		}
		tests.Rows = append(tests.Rows, cells)
	}
	if !g.Timed() {
		return []sheet.Table{tests}
	}
	return []sheet.Table{speeds, tests}
}

func comparisonTables(budget string, c *summary.Comparison) []sheet.Table {
	if c == nil {
		return nil
	}
	tables := pointTables(c.Points, c.Reference)
	table := &tables[0]
	table.Title = fmt.Sprintf("At equal %s, %v:", budget, c.Budget)
	if c.Differ {
		table.Notef("The scores differ (smallest adjusted p of any two generators: %s).", stats.FormatP(c.P))
	} else {
		table.Notef("No two generators clearly differ in score (smallest adjusted p: %s). %s", stats.FormatP(c.P), reach(c.Detectable))
	}
	return tables
}

func sprtTable(s *summary.SPRT) sheet.Table {
	r, unit := s.Result, s.Unit()
	table := sheet.Table{Columns: []string{"games", "W-D-L", "pairs, LL to WW", summary.ScoreHeading, "95% interval", "Elo"}}
	table.Add(r.Games, stats.FormatWDL(r.WDL), s.Pairs, score(r), stats.FormatInterval(r.Score), stats.FormatElo(r.Elo))
	table.Notes = summary.Basis(r)
	warnOfForfeits(&table, summary.Point{Result: r})
	if r.AdjustedElo != nil {
		table.Notef("Luck-adjusted Elo: %s", stats.FormatElo(*r.AdjustedElo))
	}
	table.Notef("Log-likelihood ratio %.2f, with bounds %.2f and %.2f.", s.LLR, s.Lower, s.Upper)
	advantage := func(d summary.Decision) string {
		accepted, rejected := s.Elo1, s.Elo0
		if d == summary.AcceptH0 {
			accepted, rejected = rejected, accepted
		}
		return fmt.Sprintf("the agent's advantage is %g %s rather than %g", accepted, unit, rejected)
	}
	switch {
	case s.OnTheseBoards != "":
		table.Notef("On these boards alone, %s.", advantage(s.OnTheseBoards))
		table.Notef("Undecided for other boards, for which these are too few to speak. Give more boards, or none for random deals.")
	case s.Exhausted:
		table.Notef("Undecided between %g and %g %s, and stopped, since no new games came. Give more boards, or none for random deals.", s.Elo0, s.Elo1, unit)
		return table
	case s.Decision == summary.Undecided:
		table.Notef("Undecided between %g and %g %s after these games.", s.Elo0, s.Elo1, unit)
		if !r.Repeated() || r.RoundsTell() {
			table.Notef("A larger --games plays on.")
		}
		return table
	default:
		table.Notef("%s accepted: %s.", s.Decision, advantage(s.Decision))
	}
	table.Notef("Stopping at a bound biases the estimates above; a match of fixed length measures the advantage.")
	return table
}

func tuneTables(t *summary.Tune, agent string) []sheet.Table {
	table, flags := sheet.Table{Columns: []string{"parameter", "low", "high", "start", "tuned"}}, ""
	for _, tuned := range t.Params {
		value := func(x float64) string { return formatNumber(x) + tuned.Unit }
		table.Add(tuned.Name, value(tuned.Min), value(tuned.Max), value(tuned.Start), value(tuned.Tuned))
		if strings.Contains(agent, "{"+tuned.Name+"}") {
			flags += " " + tuned.Name + "=" + value(tuned.Tuned)
		} else {
			flags += " --" + tuned.Name + " " + value(tuned.Tuned)
		}
	}
	table.Notef("After %s:%s", printable.Count(t.Iterations, "step"), flags)
	if t.Confirmation == nil {
		table.Notef("Noise alone moves parameters too: --confirm N measures the result on fresh games.")
	}
	warnOfForfeits(&table, summary.Point{Label: "the probes", Result: summary.Result{Games: t.Games, Faults: t.Faults}})
	return slices.Concat([]sheet.Table{table}, probeTables(t), confirmationTables("tuned", t.Confirmation))
}

// probeTables lists the probes that had a forfeit, and says between which values the agent's own lie.
func probeTables(t *summary.Tune) []sheet.Table {
	const mostRows = 20
	if len(t.Forfeited) == 0 {
		return nil
	}
	table := sheet.Table{Title: "Probes with a forfeit:"}
	var ranges []string
	for i, p := range t.Params {
		table.Columns = append(table.Columns, p.Name)
		var values []float64
		for _, probe := range t.Forfeited {
			if probe.AgentForfeits > 0 {
				values = append(values, probe.Values[i])
			}
		}
		if values != nil {
			ranges = append(ranges, fmt.Sprintf("%s from %s to %s", p.Name, formatNumber(slices.Min(values))+p.Unit, formatNumber(slices.Max(values))+p.Unit))
		}
	}
	table.Columns = append(table.Columns, "games", "agent's forfeits", "opponent's")
	for _, probe := range t.Forfeited[:min(mostRows, len(t.Forfeited))] {
		var cells []any
		for i, p := range t.Params {
			cells = append(cells, formatNumber(probe.Values[i])+p.Unit)
		}
		table.Add(append(cells, probe.Games, probe.AgentForfeits, probe.OpponentForfeits)...)
	}
	if more := len(t.Forfeited) - mostRows; more > 0 {
		table.Notef("The summary lists %d more.", more)
	}
	if ranges != nil {
		table.Notef("All the agent's forfeits were at %s.", printable.List(ranges))
	}
	return []sheet.Table{table}
}

// reach says how large a difference a run that found none could have seen.
func reach(detectable float64) string {
	if detectable == 0 {
		return "The games were too few or too alike to say how large a difference would have shown."
	}
	return fmt.Sprintf("A true difference of %.2f points per %d games would have shown four times in five.", detectable, summary.MatchGames)
}

// list names the settings of a sweep, or the techniques of an ablation.
func list(points []summary.Point) string {
	var names []string
	for _, point := range points {
		names = append(names, strings.TrimPrefix(point.Label, without))
	}
	return cmp.Or(strings.Join(names, ", "), "none")
}

func rate(e stats.Estimate, unit float64) []any {
	return []any{fmt.Sprintf("%.0f", e.Mean/unit), fmt.Sprintf("[%.0f, %.0f]", e.Low/unit, e.High/unit)}
}
