package summary

import (
	"darkchess/cdc"
	"darkchess/internal/results/stats"
)

// upgrade brings a summary of version 1 up to date. That version marked no interval as
// unbounded, and its intervals of differences were far wider than their tests.
func (s *Summary) upgrade() {
	s.Version = Version
	old := version1{scale: MatchGames}
	if _, err := cdc.ParseRules(s.Setup.Rules); err == nil {
		old.scale *= cdc.WinPoints + cdc.MaxBonus
	}
	switch {
	case s.Match != nil:
		for i := range s.Match.Rows {
			old.score(&s.Match.Rows[i].Score)
		}
		old.score(&s.Match.Total.Score, &s.Match.OpponentScore)
	case s.Sweep != nil:
		old.points(s.Sweep.Points, s.Sweep.Best)
		old.confirmation(s.Sweep.Confirmation)
	case s.Ablation != nil:
		old.score(&s.Ablation.Full.Score)
		old.points(s.Ablation.Without, -1)
	case s.Generators != nil:
		for _, c := range []*Comparison{s.Generators.EqualPlayouts, s.Generators.EqualTime} {
			if c != nil {
				old.points(c.Points, c.Reference)
			}
		}
	case s.SPRT != nil:
		old.score(&s.SPRT.Result.Score)
	case s.Tune != nil:
		old.confirmation(s.Tune.Confirmation)
	}
}

// version1 mends the parts of a summary whose scores run from zero to scale.
type version1 struct{ scale float64 }

func (v version1) score(scores ...*stats.Estimate) {
	const grain = 1e-9
	for _, e := range scores {
		e.Unbounded = e.Low == 0 && e.High > v.scale-grain
	}
}

func (v version1) points(points []Point, reference int) {
	for i := range points {
		if v.score(&points[i].Score); i != reference {
			v.difference(&points[i].Difference, points[i].Games)
		}
	}
}

func (v version1) confirmation(c *Confirmation) {
	if c != nil {
		v.score(&c.Chosen.Score, &c.Default.Score)
		v.difference(&c.Difference, c.Chosen.Games)
	}
}

// difference rebuilds the interval from the standard error that the detectable difference implies.
func (v version1) difference(d *Difference, games int) {
	if d.Detectable == 0 && d.Mean != 0 { // unknown, so the wide interval is all that there is
		d.Unbounded = d.High-d.Low >= 2*v.scale
		return
	}
	test := stats.RecoverDifference(games/2, d.Mean, d.Detectable)
	d.Estimate, d.Detectable, d.P = test.Estimate(v.scale), test.Detectable(1), max(d.P, test.P())
	d.Significant = d.P < stats.Significance
}
