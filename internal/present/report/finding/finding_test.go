package finding

import (
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/base/param"
	"darkchess/internal/chess/deal"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/present/report/typeset"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// expect checks that text has each claim, and none of those that begin with "!".
func expect(t *testing.T, text string, claims ...string) {
	t.Helper()
	for _, claim := range claims {
		if words, absent := strings.CutPrefix(claim, "!"); strings.Contains(text, words) == absent {
			t.Errorf("%q does not hold for: %s", claim, text)
		}
	}
}

func sweepText(s summary.Summary) string {
	s.Setup.Preset = "default"
	found := NewSweep(Source{Summary: s}, param.List{param.NewFloat(new(float64), "c", 0, 10, "")})
	return sentences(found.Finding(), found.Advice(), found.Verdict())
}

func TestSweepClaimsFlipWithTheScores(t *testing.T) {
	for name, test := range map[string]struct {
		scores []float64
		claims []string
	}{
		"clear winner": {[]float64{10, 12, 16, 13}, []string{
			"c=2 scored highest, with 16.0 (15.2 to 16.8)", "is the best of those tried", "nearest, c=3, differs by −3.0 (−3.8 to −2.2)",
			"too low and when it is too high", "default, c=1, is significantly below", "flattered", "!no difference", "!beyond",
		}},
		// These intervals miss zero, but the adjusted test does not pass.
		"noise": {[]float64{15, 15, 16, 15}, []string{
			"finds no difference", "true difference of 1.1 points", "within chance", "!is the best", "!points are lost",
		}},
		"plateau":       {[]float64{9, 15.5, 16, 15}, []string{"Only c=0 is", "from c=1 and c=3", "c is too low.", "!is the best", "c=2 is ahead of c=0."}},
		"default wins":  {[]float64{9, 16, 12, 11}, []string{"nothing here speaks for a change", "c=1, the default, is ahead of c=0, c=2 and c=3.", "!flattered"}},
		"still rising":  {[]float64{9, 11, 13, 16}, []string{"range ends at 3, and a better value may lie beyond"}},
		"best at limit": {[]float64{16, 13, 11, 9}, []string{"c is too high.", "!beyond"}},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, sweepText(sample.Sweep("c", test.scores, sample.Axis("c", "0 1 2 3", "1.0"))), test.claims...)
		})
	}
}

func TestAWinnerIsConfirmedOnlyByFreshGames(t *testing.T) {
	s := sample.Sweep("c", []float64{10, 20}, sample.Axis("c", "1 2", "1"))
	expect(t, sweepText(s), "not played again", "no gain on the default was confirmed", "!beat the default")
	for gain, claims := range map[float64][]string{
		2:  {"the gain is confirmed", "c=2 beat the default on fresh games, by +2.0 (1.2 to 2.8)"},
		1:  {"a gain is not confirmed", "That test would have found", "!beat the default"},
		-2: {"refuted", "!beat the default"},
	} {
		s.Sweep.Confirmation = sample.Confirmation(gain)
		expect(t, sweepText(s), claims...)
	}
}

func TestGridTrendsHoldTheOtherParameterAtItsBest(t *testing.T) {
	s := sample.Sweep("g", []float64{5, 15, 5, 10, 16, 15.5}, sample.Axis("a", "1 2", "9"), sample.Axis("b", "1 2 3", "2"))
	expect(t, sweepText(s), "(a=2, b=2) scored highest", "At a=2, points are lost when b is too low.", "!when a is", "a=9, b=2, was not among")
}

func TestASweepWithOnePointOrNoSpreadClaimsNothing(t *testing.T) {
	expect(t, sweepText(sample.Sweep("c", []float64{10}, sample.Axis("c", "1", "2"))), "Only c=1 was played", "!highest", "!no difference")
	same := sample.Sweep("rave", []float64{10, 10}, sample.Axis("rave", "on off", "on"))
	same.Sweep.Points[1].Difference = summary.Difference{P: 1}
	same.Sweep.Points[1].Forfeits = 3
	expect(t, sweepText(same), "joint highest", "too few or too alike", "!0.0 points", "forfeited 3 of 200 games with rave=off")
	same.Sweep.Points[1].Difference.Detectable = 40
	expect(t, sweepText(same), "so few games", "!40.0")
}

func TestAblationClaimsFlipWithTheSigns(t *testing.T) {
	found := NewAblation(Source{Summary: sample.Ablation(-3, 2, -1)})
	expect(t, found.Finding(), "fell significantly without uct (by 3.0)", "rose significantly without rave", "neither gain nor loss from pruning")
	expect(t, found.Verdict(), "a gain from uct; a loss from rave; no significant effect from pruning.")
	expect(t, NewAblation(Source{Summary: sample.Ablation(3, -2, -2)}).Verdict(), "a gain from rave and pruning; a loss from uct.")
	expect(t, NewAblation(Source{Summary: sample.Ablation(0, 1)}).Finding(), "!significantly", "true difference of 1.1")
}

func TestMatchClaimsFlipWithTheData(t *testing.T) {
	s := sample.Match("bench", 3, 17)
	for elo, claim := range map[float64]string{100: "the agent is the stronger", 30: "do not show which", -100: "the opponent is the stronger", 1160: "(+1120 or more)"} {
		s.Match.Total.Elo = sample.Around(elo, 40)
		expect(t, NewMatch(Source{Summary: s}, nil).Finding(), claim, "6 games (4 won, 1 drawn, 1 lost)", "17.0 (16.2 to 17.8)")
	}
	expect(t, NewMatch(Source{Summary: s}, nil).Limits(), "within the course's 10 s", "80 MB, within")
	s.Match.Total.SlowestPlySeconds, s.Match.PeakBytes = 10.2, 5<<30
	expect(t, NewMatch(Source{Summary: s}, nil).Limits(), "over the course's 10 s", "over the course's 4 GB")

	for _, ours := range [][]cdc.Position{nil, {deal.Random(1)}, {deal.Random(0), deal.Random(1), deal.Random(2).WithTurn(cdc.Black)}} {
		if found := NewMatch(Source{Summary: s}, ours); found.StandIns != len(ours) || found.AllStandIns() != (len(ours) == 3) {
			t.Errorf("with %d of the boards ours: %d stand-ins, all: %v", len(ours), found.StandIns, found.AllStandIns())
		}
	}
}

func TestGeneratorClaimsFlipWithTheData(t *testing.T) {
	alike := Generators{Source{Summary: sample.Generators(15, 15.3, 14.8, 15.1)}}
	expect(t, alike.AtEqualTime(), "no two generators differ", "true difference of 1.9", "+0.2 (−0.6 to 1.0), which is within chance")
	expect(t, alike.Verdict(), "no difference shown at equal time (detectable: 1.9)", "!depended")

	apart := Generators{Source{Summary: sample.Generators(12, 15.3, 15, 15.1)}}
	expect(t, apart.AtEqualPlayouts(), "the scores differ significantly", "−3.0 (−3.8 to −2.2), which is significant", "!no two")
	c := apart.Generators.EqualPlayouts
	c.Reference, c.Points[2].Difference = 0, sample.Difference(3)
	expect(t, apart.AtEqualPlayouts(), "libc less that of pcg32 is −3.0 (−3.8 to −2.2)")
	apart.Generators.EqualTime = nil
	expect(t, apart.AtEqualTime()+apart.Verdict(), "not compared", "depended on the generator at equal playouts.")

	libc := &alike.Generators.Rows[0]
	expect(t, alike.Speed(), "In numbers a second, pcg32 is 37.7% faster than libc")
	expect(t, alike.Quality(), "libc failed low bits; stdlib, pcg32 and pcg64 passed")
	libc.NumbersPerSecond, libc.PlayoutsPerSecond.High, libc.Tests[2].P = sample.Around(1260e6, 1), 715e3, 0.002
	expect(t, alike.Speed(), "libc is 50.0% faster than pcg32", "do not separate")
	expect(t, alike.Quality(), "!failed")
}

func TestTablesHoldTheNumbers(t *testing.T) {
	match := sample.Match("m", 2, 10)
	for want, s := range map[string]summary.Summary{
		"02|2|1-1-0|1.50|0.097|0.112":                                     match,
		"c=1|200|70-120-10|10.0 (9.2 to 10.8)|−4.0 (−4.8 to −3.2)|<0.001": sample.Sweep("c", []float64{10, 14}, sample.Axis("c", "1 2", "1")),
		"full|200|105-85-10|15.0 (14.2 to 15.8)|reference|":               sample.Ablation(1),
		"p of serial pairs|0.030|0.230|0.430|0.630":                       sample.Generators(1, 2, 3, 4),
	} {
		table, err := Table(Source{Summary: s})
		if err != nil || !slices.ContainsFunc(table.Rows, func(row typeset.Row) bool { return textOf(row) == want }) {
			t.Errorf("want the row %s in %v: %v", want, table.Rows, err)
		}
	}
}

func textOf(row typeset.Row) string {
	var cells []string
	for _, cell := range row {
		cells = append(cells, cell[0].Text)
	}
	return strings.Join(cells, "|")
}

func TestClassicsValueIsNotCalledTheDefault(t *testing.T) {
	found := NewSweep(Source{Summary: sample.Sweep("c", []float64{9, 16}, sample.Axis("c", "1 2", "2"))}, nil)
	expect(t, found.Verdict()+found.Shape(), "c=2, classic's own, is ahead", "For classic, the score falls", "!default")
}

func TestAPeerJoinsTheLadderBelowTheAgentThatBeatIt(t *testing.T) {
	rung := func(name string, elo float64) summary.RatedPlayer {
		return summary.RatedPlayer{Name: name, Rating: stats.Rating{Kind: stats.Fitted, Elo: sample.Around(elo, 30)}}
	}
	ladder := summary.Summary{Ratings: &summary.Ratings{Players: []summary.RatedPlayer{rung("agent", 900), rung(firstRelease, 700)}}}
	old, recent, sweep := sample.Match("old", 1, 10), sample.Match("recent", 1, 10), sample.Match("sweep", 1, 100) // by 120 Elo, and by every game
	old.Title, recent.Setup.AgentBuild = "peer", "aaaa"
	got, err := Ladder(ladder, old, recent, sweep)
	want := []summary.RatedPlayer{rung("agent", 900), rung("baseline, via agent", 780), rung(firstRelease, 700), rung("peer, via "+firstRelease, 580)}
	want[1].Elo, want[3].Elo = sample.Around(780, 50), sample.Around(580, 50)
	if err != nil || !slices.Equal(got.Ratings.Players, want) {
		t.Errorf("got %+v, %v", got.Ratings.Players, err)
	}
}

func TestRepeatedBoardsAndForfeitsAreNamed(t *testing.T) {
	s := sample.Sweep("c", []float64{15, 16}, sample.Axis("c", "1 2", "1"))
	expect(t, sweepText(s), "!distinct", "!these boards", "!forfeited")
	for i := range s.Sweep.Points {
		s.Sweep.Points[i].Variety = summary.Variety{Starts: 10, Distinct: 150}
	}
	lower := &s.Sweep.Points[0]
	lower.Faults = summary.Faults{Forfeits: 3, AgentForfeits: 3}
	lower.Difference.OnTheseBoards = &summary.Difference{Estimate: sample.Around(-1, 0.5), Significant: true}
	s.Sweep.Confirmation = sample.Confirmation(2)
	s.Sweep.Confirmation.SameBoards, s.Sweep.Confirmation.Default.Forfeits = true, 1
	expect(t, sweepText(s), "10 starts, with 300 distinct games of 400", "finds no difference", "On these boards alone, c=2 is significantly above c=1.",
		"The agent forfeited 3 of 200 games with c=1.", "One side or the other forfeited 1 of 200 games with the default in", "confirmed, for these boards only")
}
