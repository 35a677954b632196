package report

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"darkchess/internal/present/figure/sample"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// ofTheAgent returns a homework's results, by build "aaaa". Every sweep has the same three scores.
func ofTheAgent(scores []float64, ablation ...float64) []summary.Summary {
	all := []summary.Summary{sample.Match("bench", 3, 22), sample.Generators(15, 15.3, 14.8, 15.1), sample.Ablation(ablation...)}
	for _, names := range [][2]string{
		{"c", "c"}, {"rave", "rave-k"}, {"pruning", "prune-r"}, {"expansion", "expand-visits"}, {"temperature", "temp-start"}, {"depth-i", "depth"}, {"hope", "hope"},
	} {
		all = append(all, sample.Sweep(names[0], scores, sample.Axis(names[1], "1 2 3", "2")))
	}
	for i := range all {
		all[i].Setup.Preset, all[i].Setup.AgentBuild = "default", "aaaa"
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
}

// gains is all that the prose says only of a significant result.
var gains = []string{"So it is clearly the stronger", "clearly lower at", "a value cost", "clearly lowered the score", "a first impression is never revised", "only its own few visits"}

// expectations is what it says of the parameters whatever was played.
var expectations = []string{
	"With a small c the search is greedy", "With a large c it spreads", "RAVE can mislead", "dropped on noise", "too shallow to see", "nearly random", "each further ply", "Pros and cons",
}

func none(claims []string) (negated []string) {
	for _, claim := range claims {
		negated = append(negated, "!"+claim)
	}
	return negated
}

func TestTheReportExplainsWhatTheDataShow(t *testing.T) {
	o := project(t, ofTheAgent([]float64{8, 16, 10}, -5, -3)...)
	expect(t, o, slices.Concat(gains, expectations, []string{
		"clearly lower at c = 1 and 3, by 6.0 to 8.0 points", "agent against the baseline, 200 games each", "score against the baseline, at",
		"!too few", "!A result marked",
	})...)
	if pages := bytes.Count(composed(t, o), []byte("/Type /Page\n")); pages > 10 {
		t.Errorf("the report has %d pages", pages)
	}
}

func TestContraryDataLeaveNoFalseSentence(t *testing.T) {
	all := ofTheAgent([]float64{15, 15.4, 14.9}, -0.5, 0.3)
	lost := &all[0].Match.Total
	lost.WDL, lost.Score, lost.Elo, lost.SlowestPlySeconds = stats.WDL{Draws: 1, Losses: 5}, sample.Around(1, 0.8), sample.Around(-400, 90), 11
	expect(t, project(t, all...), append(none(gains),
		"won 0 of its 6 games, drew 1 and lost 5", "the opponent is clearly the stronger", "over the course's 10 s",
		"No clear difference between c = 1, 2 and 3", "uct or rave made no clear difference", "No generator scored clearly better", "!not what one expects",
		// Nor may it speak of what was not played.
		"!copy of itself", "!contested", "!agree that it is decided", "!stand-in", "!further matches")...)

	all[1] = sample.Generators(11, 15, 15, 15)
	all[1].Setup = all[2].Setup
	expect(t, project(t, all...), "depended on the generator", "not what one expects", "!No generator scored")
}

func TestAShortRunSaysOnceWhatItLacksAndStillExplains(t *testing.T) {
	all := ofTheAgent([]float64{8, 16, 10}, -5)[:5] // up to RAVE
	for i := range all[4].Sweep.Points {
		all[4].Sweep.Points[i].Games = 2
	}
	o := project(t, all...)
	expect(t, o, append(slices.Clone(expectations), "The score by c",
		"too few games, or none, on RAVE, progressive pruning, node expansion, temperature and depth-i search.", "!rave-k =", "!score by rave-k")...)
	if n := strings.Count(strings.Join(strings.Fields(textOf(composed(t, o))), " "), "too few"); n != 1 {
		t.Errorf("it says so %d times", n)
	}
}

func TestAReportHoldsOnePresetsResults(t *testing.T) {
	all := ofTheAgent([]float64{8, 16, 10}, -5)
	c, generators := sample.Sweep("classic-c", []float64{19, 3}, sample.Axis("c", "7 9", "7")), sample.Generators(15, 15, 15, 15)
	generators.Name = "classic-generators"
	o := project(t, append(all, c, generators, sample.Match("classic-bench", 2, 11))...)
	expect(t, o, "highest at c = 2", "scored 22.0", "PUCT", "make weights", "!c = 7", "!11.0 (", "!classic")
	o.Preset = classic
	expect(t, o, "highest at c = 7", "scored 11.0", "The constant c is 0.2", "has learned nothing", "none, on RAVE",
		"!c = 2", "!22.0", "!networks", "!a network", "!weights", "!hope", "!further matches")
	if got := PresetOf(composed(t, o)); got != classic {
		t.Errorf("the PDF says that it is of %q", got)
	}

	o = project(t, all...)
	for preset, want := range map[string]string{classic: "bench.json was played by the preset default.*PRESET=classic", "tournament": "default or classic"} {
		o.Preset = preset
		if err := Build(o); err == nil || !regexp.MustCompile(want).MatchString(err.Error()) {
			t.Errorf("%s gives %v", preset, err)
		}
	}
}

func TestTheReportSaysWhoMadeTheWeights(t *testing.T) {
	o := project(t, ofTheAgent([]float64{8, 16, 10}, -5)...)
	o.Author = "me"
	expect(t, o, "came with the open-source project", "did not train them", "AMD EPYC", "!were remade")
	o.Remade = 1290 * time.Second
	expect(t, o, "were remade", "It took 21.5 minutes on one thread, which is within", "!did not train", "!AMD EPYC")
	o.Remade = 31 * time.Minute
	expect(t, o, "31 minutes on one thread, which is over")
}

func TestMatchesAgainstPastBuildsAreLeftOut(t *testing.T) {
	all := ofTheAgent([]float64{8, 16, 10}, -5)
	for title, opponent := range map[string][2]string{"A past build": {"agent-0.1.0 --time 1s", "bbbb"}, "A rival": {"exec.hw2", "cccc"}, "A twin": {"agent", "aaaa"}} {
		m := sample.Match(opponent[1], 0, 10)
		m.Title, m.Setup = title, all[0].Setup
		m.Setup.Opponent, m.Setup.OpponentBuild = opponent[0], opponent[1]
		all = append(all, m)
	}
	expect(t, project(t, all...), "A rival: the agent against exec.hw2", "A twin: the agent against itself", "!A past build", "!0.1.0")
}

func TestResultsThatAreNotTheAuthorsAreMarkedAndWarnedOf(t *testing.T) {
	all := append(ofTheAgent([]float64{8, 16, 10}, -5), sample.Match("old", 0, 10), sample.SPRT())
	all[0].Bundled, all[3].Setup.AgentBuild, all[len(all)-2].Setup.Preset, all[len(all)-1].Setup.Preset = true, "bbbb", "default", "default"
	o := project(t, all...)
	expect(t, o, "![bundled]", "c = 1 and 3. [other build]", "than the one that played the match", "on 0 boards [other build]")
	if text := textOf(composed(t, o)); strings.Index(text, "A result marked") < strings.Index(text, "What the experiments found") {
		t.Error("the report opens with its marks")
	}

	var warnings strings.Builder
	o.Author, o.AgentBuild, o.Warnings = "me", "aaaa", &warnings
	expect(t, o, "clearly the stronger. [bundled]", "draws and losses. [bundled]", "author did not play it",
		"c = 1 and 3. [other build]", "100 random deals. [other build]", "!rave-k = 1 and 3. [")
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
