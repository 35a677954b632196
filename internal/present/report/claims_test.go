package report

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"darkchess/internal/present/figure/sample"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// ofTheAgent returns a homework's results, by build "aaaa". Every sweep has the same three scores.
func ofTheAgent(scores []float64, ablation ...float64) []summary.Summary {
	all := []summary.Summary{sample.Match("bench", 3, 22), sample.Generators(15, 15.3, 14.8, 15.1), sample.Ablation(ablation...)}
	for _, names := range [][2]string{
		{"c", "c"}, {"rave", "rave-k"}, {"pruning", "prune-r"}, {"expansion", "expand-visits"}, {"temperature", "temp-start"}, {"depth-i", "depth"}, {"budget", "playouts"},
	} {
		all = append(all, sample.Sweep(names[0], scores, sample.Axis(names[1], "1 2 3", "2")))
	}
	for i := range all {
		all[i].Setup.Preset, all[i].Setup.AgentBuild, all[i].Command = "default", "aaaa", "experiments make "+all[i].Name
	}
	return all
}

// expect checks that a report has each claim, and none of those that begin with "!". Spaces do not count.
func expect(t *testing.T, o Options, claims ...string) {
	t.Helper()
	squeeze := func(text string) string { return strings.Join(strings.Fields(text), "") }
	text := textOf(composed(t, o))
	for _, claim := range claims {
		if words, absent := strings.CutPrefix(claim, "!"); strings.Contains(squeeze(text), squeeze(words)) == absent {
			t.Errorf("%q does not hold", claim)
		}
	}
	counts := map[string]int{}
	for _, sentence := range regexp.MustCompile(`\.\s`).Split(text, -1) {
		if counts[squeeze(sentence)]++; counts[squeeze(sentence)] == 3 && len(strings.Fields(sentence)) > 3 {
			t.Errorf("three times: %s", sentence)
		}
	}
}

// gains is all that the prose says only of a significant result.
var gains = []string{
	"the agent is the stronger", "is ahead of", "a gain from", "the score falls", "fell significantly", "More time gives more strength",
	"the search is greedy", "the visits spread", "biases the means", "With too little of it", "drops children on noise", "the saving is lost",
	"too shallow to see tactics", "expanded at once", "the order is nearly random", "always comes last", "Each further ply", "a first impression is never revised",
}

func TestTheReportExplainsWhatTheDataShow(t *testing.T) {
	expect(t, project(t, ofTheAgent([]float64{8, 16, 10}, -5, -3)...), append(slices.Clone(gains),
		"falls from c=2 by 8.0 as c drops to 1, and by 6.0 as c rises to 3", "experiments make rave", "!no fall over", "!If it is level", "!A result marked")...)
	expect(t, project(t, ofTheAgent([]float64{16, 16, 10}, 4)...),
		"the visits spread", "!the search is greedy", "!More time gives", "a loss from uct", "costs more than it gives", "!never revised")
}

func TestContraryDataLeaveNoFalseSentence(t *testing.T) {
	all := ofTheAgent([]float64{15, 15.4, 14.9}, -0.5, 0.3)
	lost := &all[0].Match.Total
	lost.WDL, lost.Score, lost.Elo, lost.SlowestPlySeconds = stats.WDL{Draws: 1, Losses: 5}, sample.Around(1, 0.8), sample.Around(-400, 90), 11
	all[5] = sample.Sweep("pruning", []float64{15, 15, 15}, sample.Axis("prune-r", "1 2 3", "2"))
	all[5].Setup = all[4].Setup
	for i := 1; i < 3; i++ {
		point := &all[5].Sweep.Points[i]
		point.SameAs, point.Difference = "prune-r=1", summary.Difference{P: 1}
	}
	claims := []string{
		"0 won, 1 drawn, 5 lost", "the opponent is the stronger", "over the course's 10 s",
		"no difference shown over c (detectable: 1.1)", "no significant effect from uct and rave", "No effect showed", "do not show that more time",
		"every value of prune-r played the same games", "prune-r changed no game", "!no difference shown over prune-r",
		// Nor may it speak of what was not played.
		"!plays itself", "!contested", "!adjudicated", "!For contrast", "!stand-in", "!ladder", "!further matches", "!other students",
	}
	for _, gain := range gains {
		claims = append(claims, "!"+gain)
	}
	expect(t, project(t, all...), claims...)

	all[1] = sample.Generators(11, 15, 15, 15)
	expect(t, project(t, all...), "did depend on the generator", "!No effect showed")
}

func TestTheSearchesAreComparedOnlyAtEqualBudgets(t *testing.T) {
	duel := sample.Match("duel", 0, 10)
	duel.Match.Total.Elo, duel.Setup.Boards = sample.Around(-40, 30), "10 contested deals"
	duel.Setup.Agent, duel.Setup.Budget = "agent --search mcts", summary.TimeControl{Seconds: 1}
	duel.Setup.Opponent, duel.Setup.OpponentBudget = "agent --search negascout", summary.TimeControl{Seconds: 1}
	all := ofTheAgent([]float64{8, 16, 10}, -5)
	expect(t, project(t, append(all, duel)...), "At 1s a ply, on 10 contested deals, the tree search's Elo against NegaScout is −40 (−70 to −10).")
	duel.Setup.OpponentBudget.Seconds = 2
	expect(t, project(t, append(all, duel)...), "!Elo against NegaScout")
}

func TestResultsThatAreNotTheAuthorsAreMarkedAndWarnedOf(t *testing.T) {
	all := append(ofTheAgent([]float64{8, 16, 10}, -5), sample.Match("old", 0, 10), sample.SPRT())
	all[0].Bundled, all[3].Setup.AgentBuild, all[len(all)-2].Setup.Preset = true, "bbbb", "default"
	o := project(t, all...)
	expect(t, o, "![bundled]", "c=1 and c=3. [other build]", "than aaaa", "on 0 boards [earlier build]")

	var warnings strings.Builder
	o.Author, o.AgentBuild, o.Warnings = "me", "aaaa", &warnings
	expect(t, o, "the agent is the stronger. [bundled]", "from the agent's side. [bundled]", "author did not play it",
		"c=1 and c=3. [other build]", "exploration constant. [other build]", "!rave-k=3. [", "![earlier build]")
	if err := Build(o); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"not your work: bench.", "another build of the agent: c and old.", "no section uses .*sprt.json"} {
		if !regexp.MustCompile(want).MatchString(warnings.String()) {
			t.Errorf("no %q in %s", want, &warnings)
		}
	}
	if got := Warnings(composed(t, project(t, ofTheAgent([]float64{8, 16, 10})...)), "aaaa"); got != nil {
		t.Errorf("one's own results give %q", got)
	}
}
