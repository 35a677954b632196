package finding

import (
	"slices"
	"strings"
	"testing"

	"darkchess/cdc"
	"darkchess/internal/chess/deal"
	"darkchess/internal/present/figure/sample"
	"darkchess/internal/present/report/typeset"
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
	found := NewSweep(Source{Summary: s})
	return strings.ReplaceAll(sentences(found.Finding(), found.Advice(), found.Verdict()), "\u00a0", " ")
}

func TestSweepClaimsFlipWithTheScores(t *testing.T) {
	for name, test := range map[string]struct {
		scores []float64
		claims []string
	}{
		"a peak": {[]float64{10, 12, 16, 13}, []string{
			"highest score was 16.0 (15.2 to 16.8), at c = 2.", "lower at c = 0, 1 and 3, by 3.0 to 6.0 points", "both too small and too large",
			"uses c = 1. At this budget, that is not the best", "!missed", "!cannot tell",
		}},
		// These intervals miss zero, but the adjusted test does not pass.
		"noise": {[]float64{15, 15, 16, 15}, []string{
			"may be luck", "With 200 games each, a difference under 1.1 points", "No clear difference between c = 0, 1, 2 and 3.", "!clearly lower", "!costs points", "!not the best",
		}},
		"a plateau": {[]float64{9, 15.5, 16, 15}, []string{"lower at c = 0, by 7.0 points", "So too small a value costs", "cannot tell c = 1 and 3 from", "!too large", "!not the best"}},
		"falling":   {[]float64{16, 15.5, 11, 9}, []string{"So too large a value costs", "highest at c = 0, but not clearly above c = 1. It was clearly lower at c = 2 and 3.", "!too small"}},
	} {
		t.Run(name, func(t *testing.T) {
			expect(t, sweepText(sample.Sweep("c", test.scores, sample.Axis("c", "0 1 2 3", "1.0"))), test.claims...)
		})
	}
}

func TestAWinnerIsConfirmedOnlyByFreshGames(t *testing.T) {
	s := sample.Sweep("c", []float64{10, 20}, sample.Axis("c", "1 2", "1"))
	expect(t, sweepText(s), "!confirm")
	for gain, claim := range map[float64]string{2: "c = 2 differed from it by +2.0 (1.2 to 2.8), which confirms a gain.", 1: "does not confirm", -2: "does not confirm"} {
		s.Sweep.Confirmation = sample.Confirmation(gain)
		expect(t, sweepText(s), claim)
	}
}

func TestAGridNamesBothValuesAndNoTrend(t *testing.T) {
	s := sample.Sweep("g", []float64{5, 15, 5, 10, 16, 15.5}, sample.Axis("a", "1 2", "9"), sample.Axis("b", "1 2 3", "2"))
	expect(t, sweepText(s), "at (a, b) = (2, 2).", "lower at (a, b) = (1, 1), (1, 3) and (2, 1)", "!too small", "!The agent uses")
}

func TestASweepWithOnePointOrTheSameGamesClaimsNothing(t *testing.T) {
	expect(t, sweepText(sample.Sweep("c", []float64{10}, sample.Axis("c", "1", "2"))), "Only c = 1 was played", "!highest", "!difference")
	same := sample.Sweep("rave", []float64{10, 10}, sample.Axis("rave", "on off", "on"))
	same.Sweep.Points[1].SameAs = "rave=on"
	expect(t, sweepText(same), "the very same games", "!highest", "!missed")
}

func TestTooFewGamesGiveNoFinding(t *testing.T) {
	for name, thin := range map[string]func(*summary.Point){
		"few games":   func(p *summary.Point) { p.Games = FewestGames - 2 },
		"few boards":  func(p *summary.Point) { p.Starts = FewestGames/2 - 1 },
		"no interval": func(p *summary.Point) { p.Score.Unbounded = true },
	} {
		t.Run(name, func(t *testing.T) {
			sweep, ablation := sample.Sweep("c", []float64{5, 20}, sample.Axis("c", "1 2", "1")), sample.Ablation(-9)
			g := Generators{Source{Summary: sample.Generators(2, 15, 15, 15)}}
			thin(&sweep.Sweep.Points[0])
			thin(&ablation.Ablation.Full)
			thin(&g.Generators.EqualTime.Points[0])
			if drawn := g.Drawn().Generators; drawn.EqualTime != nil || drawn.EqualPlayouts == nil || !g.Enough() {
				t.Errorf("the figure would have %+v", drawn)
			}
			thin(&g.Generators.EqualPlayouts.Points[0])
			a := NewAblation(Source{Summary: ablation})
			for _, text := range []string{sweepText(sweep), a.Finding(), a.Verdict(), g.AtEqualTime(), g.Verdict()} {
				expect(t, text, "too few", "!clear", "!best")
			}
			if a.Gains("uct") || g.Differ() {
				t.Error("the text is told of an effect")
			}
		})
	}
}

func TestAblationClaimsFlipWithTheSigns(t *testing.T) {
	found := NewAblation(Source{Summary: sample.Ablation(-3, 2, -1)})
	expect(t, found.Finding(), "off uct (by 3.0) clearly lowered", "off rave (by 2.0) clearly raised", "Turning off pruning made no clear difference")
	expect(t, NewAblation(Source{Summary: sample.Ablation(3, -2, -2)}).Verdict(), "off rave or pruning clearly lowered the score. Turning off uct clearly raised")
	level := NewAblation(Source{Summary: sample.Ablation(0, 1)})
	expect(t, level.Finding()+level.Verdict(), "!clearly", "off uct or rave", "under 1.1 points", "No single part")
}

func TestMatchClaimsFlipWithTheData(t *testing.T) {
	s := sample.Match("bench", 3, 17)
	for elo, claim := range map[float64]string{100: "So it is clearly the stronger", 30: "do not show which", -100: "the opponent is clearly the stronger"} {
		s.Match.Total.Elo = sample.Around(elo, 40)
		expect(t, NewMatch(Source{Summary: s}, nil).Finding(), claim, "won 4 of its 6 games, drew 1 and lost 1", "17.0 (16.2 to 17.8)")
	}
	expect(t, NewMatch(Source{Summary: s}, nil).Limits(), "within the course's 10 s", "80 MB of memory, within")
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
	expect(t, alike.AtEqualTime()+alike.Verdict(), "At equal time, no generator scored clearly better", "under 1.9 points", "!depended")
	expect(t, alike.Scores(), "Under neither budget", "under 1.9 points", "!At equal")

	apart := Generators{Source{Summary: sample.Generators(12, 15.3, 15, 15.1)}}
	expect(t, apart.Scores()+apart.Verdict(), "!neither", "clearly differed, from 12.0 (11.2 to 12.8) for libc", "depended on the generator", "!no generator")

	libc := &alike.Generators.Rows[0]
	expect(t, alike.Speed(), "At making numbers, pcg32 was 38% faster than libc")
	expect(t, alike.Quality(), "libc failed the test of low bits, while stdlib, pcg32 and pcg64 passed")
	libc.NumbersPerSecond, libc.PlayoutsPerSecond.High, libc.Tests[2].P = sample.Around(1260e6, 1), 715e3, 0.002
	expect(t, alike.Speed(), "libc was 50% faster than pcg32", "neither libc nor pcg32")
	expect(t, alike.Quality(), "!failed")
}

func TestTablesHoldTheNumbers(t *testing.T) {
	match := sample.Match("m", 2, 10)
	for want, s := range map[string]summary.Summary{
		"02|2|1-1-0|1.50|0.097|0.112":                                     match,
		"c=1|200|70-120-10|10.0 (9.2 to 10.8)|−4.0 (−4.8 to −3.2)|<0.001": sample.Sweep("c", []float64{10, 14}, sample.Axis("c", "1 2", "1")),
		"full|200|105-85-10|15.0 (14.2 to 15.8)|reference|":               sample.Ablation(1),
		"stdlib|0.410|0.230|0.300":                                        sample.Generators(1, 2, 3, 4),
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

func TestRepeatedBoardsAndForfeitsAreNamed(t *testing.T) {
	s := sample.Sweep("c", []float64{15, 16}, sample.Axis("c", "1 2", "1"))
	expect(t, sweepText(s), "!distinct", "!these boards", "!forfeited")
	for i := range s.Sweep.Points {
		s.Sweep.Points[i].Variety = summary.Variety{Starts: 10, Distinct: 150}
	}
	lower := &s.Sweep.Points[0]
	lower.Faults = summary.Faults{Forfeits: 3, AgentForfeits: 3}
	s.Sweep.Confirmation = sample.Confirmation(2)
	s.Sweep.Confirmation.SameBoards, s.Sweep.Confirmation.Default.Forfeits = true, 1
	expect(t, sweepText(s), "10 starts, with 300 distinct games of 400", "may be luck",
		"The agent forfeited 3 of 200 games with c=1.", "One side or the other forfeited 1 of 200 games with the agent's own", "confirms a gain on these boards")
}
