package finding

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"darkchess/internal/base/printable"
	"darkchess/internal/present/figure"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// The two generators that the homework asks about.
const (
	cRand = "libc"
	pcg   = "pcg32"
)

// failBelow is the p-value under which a generator fails a test. It is small
// because good generators are put to many tests.
const failBelow = 0.001

// Generators is what the comparison of the random number generators shows.
type Generators struct{ Source }

// Speed compares C's generator with the course's PCG.
func (g Generators) Speed() string {
	c, p := g.row(cRand), g.row(pcg)
	if c < 0 || p < 0 || !g.Generators.Timed() {
		return fmt.Sprintf("The study did not time both %s and %s.", cRand, pcg)
	}
	rows := g.Generators.Rows
	return g.marked(fmt.Sprintf("In numbers a second, %s. In whole random playouts a second, %s.",
		faster(rows[c].NumbersPerSecond, rows[p].NumbersPerSecond), faster(rows[c].PlayoutsPerSecond, rows[p].PlayoutsPerSecond)))
}

func (g Generators) row(name string) int {
	return slices.IndexFunc(g.Generators.Rows, func(row summary.Generator) bool { return row.Name == name })
}

// faster names the faster of the two only if their intervals are apart.
func faster(ofC, ofPCG stats.Estimate) string {
	lead := func(winner, loser string, ratio float64) string {
		return fmt.Sprintf("%s is %s%% faster than %s", winner, figure.Decimal(100*(ratio-1), 1), loser)
	}
	switch {
	case ofPCG.Low > ofC.High:
		return lead(pcg, cRand, ofPCG.Mean/ofC.Mean)
	case ofC.Low > ofPCG.High:
		return lead(cRand, pcg, ofC.Mean/ofPCG.Mean)
	}
	return fmt.Sprintf("the timings do not separate %s from %s", cRand, pcg)
}

// Quality says which generators fail which statistical tests.
func (g Generators) Quality() string {
	var clauses, passing []string
	for _, row := range g.Generators.Rows {
		var failed []string
		for _, test := range row.Tests {
			if test.P < failBelow {
				failed = append(failed, test.Name)
			}
		}
		if len(failed) > 0 {
			clauses = append(clauses, row.Name+" failed "+printable.List(failed))
		} else if len(row.Tests) > 0 {
			passing = append(passing, row.Name)
		}
	}
	if len(passing) > 0 {
		clauses = append(clauses, printable.List(passing)+" passed every test")
	}
	if len(clauses) == 0 {
		return "No statistical test was run."
	}
	return g.marked(fmt.Sprintf("On %s numbers each, with a p-value under %g as failure, %s.",
		figure.Count(g.Generators.TestNumbers), failBelow, strings.Join(clauses, "; ")))
}

// AtEqualPlayouts says whether the generators' quality shows in the score.
func (g Generators) AtEqualPlayouts() string {
	return g.marked(compare("equal "+g.Generators.CountUnit(), g.Generators.EqualPlayouts))
}

// AtEqualTime says whether their quality and speed together do.
func (g Generators) AtEqualTime() string {
	return g.marked(compare("equal time", g.Generators.EqualTime))
}

func compare(budget string, c *summary.Comparison) string {
	if c == nil {
		return "The generators were not compared at " + budget + "."
	}
	opening := fmt.Sprintf("At %s (%s, %s a generator),", budget, c.Budget, count(c.Points[0].Games, "game"))
	if !c.Differ {
		return sentences(fmt.Sprintf("%s no two generators differ significantly in score (smallest adjusted p: %s).", opening, stats.FormatP(c.P)),
			headToHead(c), couldSee("The run", c.Detectable), caveats(c.Points...), onTheseBoards(c.Points, c.Reference))
	}
	highest, lowest := slices.MaxFunc(c.Points, byScore), slices.MinFunc(c.Points, byScore)
	return sentences(fmt.Sprintf("%s the scores differ significantly (smallest adjusted p: %s), from %s for %s to %s for %s.",
		opening, stats.FormatP(c.P), Estimate(lowest.Score), lowest.Label, Estimate(highest.Score), highest.Label),
		headToHead(c), caveats(c.Points...), onTheseBoards(c.Points, c.Reference))
}

// headToHead gives the paired difference between C's generator and PCG, if
// one of them is the reference.
func headToHead(c *summary.Comparison) string {
	for _, point := range c.Points {
		d := point.Difference
		switch [2]string{point.Label, c.Points[c.Reference].Label} {
		case [2]string{cRand, pcg}:
		case [2]string{pcg, cRand}:
			d = negated(d)
		default:
			continue
		}
		judgement := "within chance"
		if d.Significant {
			judgement = "significant"
		}
		return fmt.Sprintf("The score of %s less that of %s is %s, which is %s.", cRand, pcg, change(d), judgement)
	}
	return ""
}

// Verdict says in one sentence whether the generator matters to the score.
func (g Generators) Verdict() string {
	var clauses []string
	for i, c := range g.comparisons() {
		budget := []string{"at equal " + g.Generators.CountUnit(), "at equal time"}[i]
		switch {
		case c == nil:
		case c.Differ:
			clauses = append(clauses, "the score depended on the generator "+budget)
		default:
			clauses = append(clauses, fmt.Sprintf("no difference shown %s (%s)", budget, detectable(c.Detectable)))
		}
	}
	return g.marked(cmp.Or(strings.Join(clauses, "; "), "no games were played") + ".")
}

func (g Generators) comparisons() []*summary.Comparison {
	return []*summary.Comparison{g.Generators.EqualPlayouts, g.Generators.EqualTime}
}

// Differ reports whether the score depended on the generator under either budget.
func (g Generators) Differ() bool {
	return slices.ContainsFunc(g.comparisons(), func(c *summary.Comparison) bool { return c != nil && c.Differ })
}
