package study

import (
	"context"
	"errors"
	"slices"

	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/runner"
	"darkchess/internal/results/randtest"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// generatorParam is the agent's parameter that names its generator.
const generatorParam = "prng"

// generators compares the random number generators: by speed, by statistical
// tests, and by score. At equal playouts only their quality can matter; at
// equal time their speed does too.
type generators struct {
	*Study
	settings []setting
	// rows is what examine found.
	rows []summary.Generator
}

func newGenerators(s *Study) (*generators, error) {
	if _, fixed := s.spec.Fixed[generatorParam]; fixed {
		return nil, s.spec.Blame(setSection+"."+generatorParam, errors.New("prng cannot be set in the study that compares its values"))
	}
	switch g := s.spec.Generators; {
	case g.Timings == 1:
		return nil, s.spec.Blame("timings", errors.New("timings cannot be 1: an interval needs two, and 0 leaves the speeds out"))
	case g.Timings == 0 && g.TimedGames == 0 && s.spec.Games == 0:
		return nil, s.spec.Blame("timings", errors.New("with no timings and no games there is nothing to compare"))
	}
	g := &generators{Study: s}
	for _, name := range prng.Names() {
		g.settings = append(g.settings, setting{label: name, values: []string{name}, flags: []string{"--" + generatorParam, name}})
	}
	return g, nil
}

func (g *generators) equalPlayouts() round {
	r := g.round(g.settings, 0, g.spec.Games/2)
	unit, _ := g.spec.Budget.Flag()
	return under(r, unit, protocol.Budget.Untimed)
}

// equalTime has deals of its own, so that the two parts are independent evidence.
func (g *generators) equalTime() round {
	r := g.round(g.settings, g.spec.Games/2, g.spec.Generators.TimedGames/2)
	return under(r, "time", func(b protocol.Budget) protocol.Budget { return protocol.Budget{Time: b.Time} })
}

// under keeps one half of both players' budgets.
func under(r round, name string, half func(protocol.Budget) protocol.Budget) round {
	for i := range r.pairings {
		pairing := &r.pairings[i]
		pairing.Group += " by " + name
		for side, player := range pairing.Players {
			pairing.Players[side].Budget = half(player.Budget)
		}
	}
	return r
}

func (g *generators) games() int {
	return len(g.settings) * (g.spec.Games + g.spec.Generators.TimedGames)
}

func (g *generators) forecast() runner.Forecast {
	return Total(g.estimate(g.equalPlayouts(), g.equalTime()), runner.Forecast{Duration: g.timingLeft()})
}

func (g *generators) run(ctx context.Context, into *summary.Summary) (err error) {
	into.Setup.Boards = g.describeBoards((g.spec.Games + g.spec.Generators.TimedGames) / 2)
	into.Generators = &summary.Generators{TestNumbers: g.spec.Generators.TestNumbers}
	if g.runner != nil {
		if into.Generators.Rows, err = g.examine(ctx); err != nil {
			return err
		}
	}
	if into.Generators.EqualPlayouts, err = g.score(ctx, g.equalPlayouts()); err != nil {
		return err
	}
	into.Generators.EqualTime, err = g.score(ctx, g.equalTime())
	return err
}

// examine times and tests each generator, without games.
func (g *generators) examine(ctx context.Context) ([]summary.Generator, error) {
	if g.rows != nil {
		return g.rows, nil
	}
	rows, err := g.speeds(ctx)
	if err != nil {
		return nil, err
	}
	for i, generator := range prng.Generators() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		rows[i].Tests = randtest.Run(generator, g.spec.Seed, g.spec.Generators.TestNumbers)
	}
	g.rows = rows
	return rows, nil
}

// score returns nil for a round of no games.
func (g *generators) score(ctx context.Context, r round) (*summary.Comparison, error) {
	tallies, err := g.play(ctx, r)
	if tallies == nil {
		return nil, err
	}
	setup := paired.Setup(g.header, r.pairings[0].Players, g.spec.Limits)
	c, reference := compare(tallies, stats.EveryTwo(len(tallies))), slices.Index(prng.Names(), prng.Default)
	return &summary.Comparison{
		Boards: g.describeBoards(r.pairs), Budget: setup.Budget, OpponentBudget: setup.OpponentBudget,
		Points: c.points(g.settings, reference), Reference: reference,
		P: c.SmallestP(), Differ: c.SmallestP() < stats.Significance, Detectable: c.Detectable,
	}, err
}
