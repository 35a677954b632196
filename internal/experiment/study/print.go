package study

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"text/tabwriter"

	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Print writes a study's table and what may be concluded from it.
func Print(w io.Writer, s summary.Summary) error {
	var p printer
	switch s.Kind {
	case summary.KindSweep:
		p.sweep(s.Sweep)
	case summary.KindAblation:
		p.ablation(s.Ablation)
	case summary.KindGenerators:
		p.generators(s.Generators)
	case summary.KindSPRT:
		p.sprt(s.SPRT)
	case summary.KindTune:
		p.tune(s.Tune)
	default:
		return fmt.Errorf("%q is no kind of study", s.Kind)
	}
	_, err := io.WriteString(w, p.String())
	return err
}

type printer struct{ strings.Builder }

func (p *printer) line(format string, args ...any) { fmt.Fprintf(p, format+"\n", args...) }

// table aligns rows whose cells are separated by tabs.
func (p *printer) table(rows []string) {
	aligned := tabwriter.NewWriter(p, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, row := range rows {
		fmt.Fprintln(aligned, row+"\t")
	}
	_ = aligned.Flush() // a Builder never fails
}

// points prints a table of settings, and warns if faults shaped it.
func (p *printer) points(points []summary.Point, reference int) {
	rows := []string{fmt.Sprintf("setting\tgames\tW-D-L\tper %d games\t95%% interval\tless %s\t95%% interval\tadjusted p",
		summary.MatchGames, points[reference].Label)}
	forfeits := 0
	for i, point := range points {
		difference := "-\t-\t-"
		if d := point.Difference; i != reference {
			difference = fmt.Sprintf("%+.*f\t%s\t%s", d.Decimals(2), d.Mean, stats.FormatInterval(d.Estimate), stats.FormatP(d.P))
		}
		rows = append(rows, fmt.Sprintf("%s\t%d\t%s\t%.2f\t%s\t%s",
			point.Label, point.Games, stats.FormatWDL(point.WDL), point.Score.Mean, stats.FormatInterval(point.Score), difference))
		forfeits += point.Forfeits
	}
	p.table(rows)
	for _, sentence := range summary.Alike(points) {
		p.line("%s", sentence)
	}
	p.forfeits(forfeits)
}

func (p *printer) forfeits(games int) {
	if games > 0 {
		p.line("Warning: %d of these games ended in a forfeit. The journal has the causes.", games)
	}
}

func (p *printer) sweep(s *summary.Sweep) {
	p.points(s.Points, s.Best)
	best := s.Points[s.Best]
	worse, _, _ := summary.Split(s.Points, s.Best)
	// The thinking time has no default, to name or to confirm against.
	hasDefault := !slices.ContainsFunc(s.Axes, func(axis summary.Axis) bool { return axis.Param == timeAxis })
	if hasDefault {
		p.line("Highest score: %s. Default: %s.", best.Label, s.Axes.Defaults())
	} else {
		p.line("Highest score: %s.", best.Label)
	}
	p.line("Clearly worse than the highest: %s.", list(worse))
	if hasDefault && s.Confirmation == nil && !s.Axes.AreDefault(best.Values) {
		p.line("The highest of several scores is partly luck: --confirm N measures it on fresh games.")
	}
	p.confirmation(best.Label, s.Confirmation)
}

func (p *printer) confirmation(label string, c *summary.Confirmation) {
	if c == nil {
		return
	}
	p.line("\nConfirmation on fresh games, %s:", c.Boards)
	points := []summary.Point{{Label: label, Result: c.Chosen, Difference: c.Difference}, {Label: "default", Result: c.Default}}
	if c.Identical {
		points[1].SameAs = label
	}
	p.points(points, 1)
	switch d := c.Difference; {
	case !d.Significant:
		p.line("Not confirmed: no clear difference from the default. %s", reach(d.Detectable))
	case d.Mean > 0:
		p.line("Confirmed: it scores more than the default.")
	default:
		p.line("Refuted: it scores less than the default.")
	}
}

func (p *printer) ablation(a *summary.Ablation) {
	p.points(a.Points(), 0)
	helps, harms, unclear := summary.Split(a.Points(), 0)
	p.line("Helps: %s. Harms: %s. No clear effect: %s.", list(helps), list(harms), list(unclear))
}

func (p *printer) generators(g *summary.Generators) {
	speeds := []string{"generator\tbits\tmillion numbers/s\t95% interval\tthousand playouts/s\t95% interval"}
	tests := []string{"generator"}
	for _, test := range g.Rows[0].Tests {
		tests[0] += "\t" + test.Name
	}
	for _, row := range g.Rows {
		speeds = append(speeds, fmt.Sprintf("%s\t%d\t%s\t%s", row.Name, row.Bits, rate(row.NumbersPerSecond, 1e6), rate(row.PlayoutsPerSecond, 1e3)))
		cells := row.Name
		for _, test := range row.Tests {
			cells += fmt.Sprintf("\t%.2g", test.P)
		}
		tests = append(tests, cells)
	}
	p.table(speeds)
	p.line("\nP-values of tests on %d numbers. A sound generator gives any value from 0 to 1; a fault gives a tiny one.", g.TestNumbers)
	p.table(tests)
	p.comparison("playouts", g.EqualPlayouts)
	p.comparison("time", g.EqualTime)
}

func (p *printer) comparison(budget string, c *summary.Comparison) {
	if c == nil {
		return
	}
	p.line("\nAt equal %s, %v:", budget, c.Budget)
	p.points(c.Points, c.Reference)
	if c.Differ {
		p.line("The scores differ (smallest adjusted p of any two generators: %s).", stats.FormatP(c.P))
	} else {
		p.line("No two generators clearly differ in score (smallest adjusted p: %s). %s", stats.FormatP(c.P), reach(c.Detectable))
	}
}

func (p *printer) sprt(s *summary.SPRT) {
	r, unit := s.Result, s.Unit()
	p.table([]string{
		fmt.Sprintf("games\tW-D-L\tpairs, LL to WW\tper %d games\t95%% interval\tElo", summary.MatchGames),
		fmt.Sprintf("%d\t%s\t%v\t%.2f\t%s\t%s", r.Games, stats.FormatWDL(r.WDL), s.Pairs, r.Score.Mean, stats.FormatInterval(r.Score), stats.FormatElo(r.Elo)),
	})
	p.forfeits(r.Forfeits)
	p.line("Log-likelihood ratio %.2f, with bounds %.2f and %.2f.", s.LLR, s.Lower, s.Upper)
	if s.Decision == summary.Undecided {
		p.line("Undecided between %g and %g %s: the games ran out.", s.Elo0, s.Elo1, unit)
		return
	}
	accepted, rejected := s.Elo1, s.Elo0
	if s.Decision == summary.AcceptH0 {
		accepted, rejected = rejected, accepted
	}
	p.line("%s accepted: the agent's advantage is %g %s rather than %g.", s.Decision, accepted, unit, rejected)
	p.line("Stopping at a bound biases the estimates above; a match of fixed length measures the advantage.")
}

func (p *printer) tune(t *summary.Tune) {
	rows, flags := []string{"parameter\tlow\thigh\tstart\ttuned"}, ""
	for _, tuned := range t.Params {
		rows = append(rows, strings.Join([]string{
			tuned.Name, formatNumber(tuned.Min), formatNumber(tuned.Max), formatNumber(tuned.Start), formatNumber(tuned.Tuned),
		}, "\t"))
		flags += " --" + tuned.Name + " " + formatNumber(tuned.Tuned)
	}
	p.table(rows)
	p.line("After %d steps:%s", t.Iterations, flags)
	if t.Confirmation == nil {
		p.line("Noise alone moves parameters too: --confirm N measures the result on fresh games.")
	}
	p.confirmation("tuned", t.Confirmation)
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

func rate(e stats.Estimate, unit float64) string {
	return fmt.Sprintf("%.0f\t[%.0f, %.0f]", e.Mean/unit, e.Low/unit, e.High/unit)
}
