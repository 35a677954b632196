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
		return "The generators were not timed."
	}
	rows := g.Generators.Rows
	return g.marked(fmt.Sprintf("At making numbers, %s. In whole random playouts, %s.",
		faster(rows[c].NumbersPerSecond, rows[p].NumbersPerSecond), faster(rows[c].PlayoutsPerSecond, rows[p].PlayoutsPerSecond)))
}

func (g Generators) row(name string) int {
	return slices.IndexFunc(g.Generators.Rows, func(row summary.Generator) bool { return row.Name == name })
}

// faster names the faster of the two only if their intervals are apart.
func faster(ofC, ofPCG stats.Estimate) string {
	lead := func(winner, loser string, ratio float64) string {
		return fmt.Sprintf("%s was %s%% faster than %s", winner, figure.Decimal(100*(ratio-1), 0), loser)
	}
	switch {
	case ofPCG.Low > ofC.High:
		return lead(pcg, cRand, ofPCG.Mean/ofC.Mean)
	case ofC.Low > ofPCG.High:
		return lead(cRand, pcg, ofC.Mean/ofPCG.Mean)
	}
	return fmt.Sprintf("neither %s nor %s was clearly faster", cRand, pcg)
}

// Quality says which generators fail which statistical tests.
func (g Generators) Quality() string {
	var outcomes []string
	names := map[string][]string{}
	for _, row := range g.Generators.Rows {
		var failed []string
		for _, test := range row.Tests {
			if test.P < failBelow {
				failed = append(failed, test.Name)
			}
		}
		outcome := "passed every test"
		if failed != nil {
			outcome = "failed the test of " + printable.List(failed)
		}
		if len(row.Tests) > 0 {
			if names[outcome] = append(names[outcome], row.Name); len(names[outcome]) == 1 {
				outcomes = append(outcomes, outcome)
			}
		}
	}
	if outcomes == nil {
		return "No statistical test was run."
	}
	for i, outcome := range outcomes {
		outcomes[i] = printable.List(names[outcome]) + " " + outcome
	}
	return g.marked(fmt.Sprintf("On %s numbers each, %s.", figure.Count(g.Generators.TestNumbers), strings.Join(outcomes, ", while ")))
}

// Scores is [Generators.AtEqualPlayouts] and [Generators.AtEqualTime], said once if they agree that there is no difference.
func (g Generators) Scores() string {
	both := g.comparisons()
	if len(both) < 2 || g.Differ() {
		return sentences(g.AtEqualPlayouts(), g.AtEqualTime())
	}
	coarser := slices.MaxFunc(both, func(a, b *summary.Comparison) int { return cmp.Compare(a.Detectable, b.Detectable) })
	return g.marked("Under neither budget did one generator score clearly better than another.",
		missed(coarser.Points[0].Games, coarser.Detectable), caveats(slices.Concat(both[0].Points, both[1].Points)...))
}

// AtEqualPlayouts says whether the generators' quality shows in the score.
func (g Generators) AtEqualPlayouts() string {
	return g.compare("equal "+g.Generators.CountUnit(), g.Generators.EqualPlayouts)
}

// AtEqualTime says whether their quality and speed together do.
func (g Generators) AtEqualTime() string { return g.compare("equal time", g.Generators.EqualTime) }

func (g Generators) compare(budget string, c *summary.Comparison) string {
	switch {
	case ifEnough(c) == nil:
		return g.marked("At " + budget + ", the games were too few to compare the scores.")
	case !c.Differ:
		return g.marked("At "+budget+", no generator scored clearly better than another.", missed(c.Points[0].Games, c.Detectable), caveats(c.Points...))
	}
	highest, lowest := slices.MaxFunc(c.Points, byScore), slices.MinFunc(c.Points, byScore)
	return g.marked(fmt.Sprintf("At %s, the scores clearly differed, from %s for %s to %s for %s.",
		budget, Estimate(lowest.Score), lowest.Label, Estimate(highest.Score), highest.Label), caveats(c.Points...))
}

// Verdict says in one sentence whether the generator matters to the score.
func (g Generators) Verdict() string {
	switch {
	case !g.Enough():
		return g.marked("The games were too few to compare the scores.")
	case g.Differ():
		return g.marked("The score clearly depended on the generator.")
	}
	return g.marked("No generator scored clearly better than another.")
}

// Differ reports whether the score depended on the generator under either budget.
func (g Generators) Differ() bool {
	return slices.ContainsFunc(g.comparisons(), func(c *summary.Comparison) bool { return c.Differ })
}

// comparisons returns those that have enough games.
func (g Generators) comparisons() (all []*summary.Comparison) {
	for _, c := range []*summary.Comparison{g.Generators.EqualPlayouts, g.Generators.EqualTime} {
		if ifEnough(c) != nil {
			all = append(all, c)
		}
	}
	return all
}

func ifEnough(c *summary.Comparison) *summary.Comparison {
	if c == nil || !enough(c.Points) {
		return nil
	}
	return c
}

// Drawn returns the summary without any comparison of generators that has too few games.
func (s Source) Drawn() summary.Summary {
	if s.Generators != nil {
		g := *s.Generators
		g.EqualPlayouts, g.EqualTime, s.Generators = ifEnough(g.EqualPlayouts), ifEnough(g.EqualTime), &g
	}
	return s.Summary
}
