// Package perfect measures how often MCTS finds a perfect move of Connect 4, with the solver as the truth.
package perfect

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"darkchess/games"
	"darkchess/games/catalog"
	"darkchess/games/connect4"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/base/prng"
	"darkchess/internal/experiment/paired"
	"darkchess/internal/protocol"
	"darkchess/internal/referee/journal"
	"darkchess/internal/results/sheet"
	"darkchess/internal/results/stats"
	"darkchess/internal/results/summary"
)

// Study is a grid of settings, all tried on the same positions.
type Study struct {
	C []float64
	// Playouts holds the budgets, which count iterations instead if InIterations.
	Playouts     []int
	InIterations bool
	Positions    int
	Seed         uint64
}

func (s Study) check() error {
	const mostValues, mostPlayouts = 12, 100_000_000
	switch {
	case s.Positions < 2:
		return fmt.Errorf("cannot study %d positions: want at least 2", s.Positions)
	case len(s.C) == 0 || len(s.C) > mostValues || slices.ContainsFunc(s.C, func(c float64) bool { return !(0 <= c && c <= 10) }):
		return fmt.Errorf("want 1 to %d values of c, each from 0 to 10", mostValues)
	case len(s.Playouts) == 0 || len(s.Playouts) > mostValues || slices.Min(s.Playouts) < 1 || slices.Max(s.Playouts) > mostPlayouts:
		return fmt.Errorf("want 1 to %d numbers of playouts or iterations, each from 1 to %d", mostValues, mostPlayouts)
	}
	return nil
}

// Run returns the summary, which the same study repeats exactly.
func (s Study) Run(ctx context.Context, name string) (summary.Summary, error) {
	if err := s.check(); err != nil {
		return summary.Summary{}, err
	}
	game, truth, random := connect4.Game(), connect4.NewSolver(), prng.Seeded(s.Seed)
	result := &summary.Perfect{C: slices.Sorted(slices.Values(s.C)), Playouts: slices.Sorted(slices.Values(s.Playouts)), InIterations: s.InIterations}
	var puzzles []puzzle
	for len(puzzles) < s.Positions && ctx.Err() == nil {
		p := newPuzzle(truth, random)
		puzzles = append(puzzles, p)
		result.Chance += 100 * float64(len(p.perfect)) / float64(len(p.state.AppendMoves(nil))*s.Positions)
	}
	for _, c := range result.C {
		settings := uniform.DefaultSettings()
		settings.Search.UCT.C = c
		search := uniform.New[games.Move, games.Result](settings, prng.Derive(s.Seed, 1))
		var row []stats.Estimate
		for _, playouts := range result.Playouts {
			budget := protocol.Budget{Playouts: playouts}
			if s.InIterations {
				budget = protocol.Budget{Iterations: playouts}
			}
			var found stats.Sample
			for i := 0; i < len(puzzles) && ctx.Err() == nil; i++ {
				percent := 0.0
				if slices.Contains(puzzles[i].perfect, search.Run(puzzles[i].state, game.MoveSpace, budget).Candidates[0].Move) {
					percent = 100
				}
				found.Add(percent)
			}
			row = append(row, found.Estimate(0, 100))
		}
		result.Percent = append(result.Percent, row)
	}
	if ctx.Err() != nil {
		return summary.Summary{}, errors.New("interrupted")
	}
	return summary.Summary{Kind: summary.KindPerfect, Name: name, Perfect: result, Setup: summary.Setup{
		Agent: catalog.SearchEngine, Rules: game.Name, Boards: fmt.Sprintf("%d random positions", s.Positions), Seed: s.Seed,
		Machine: paired.Machine(journal.ThisMachine()),
	}}, nil
}

// Table returns the percentages, with their 95% intervals.
func Table(p *summary.Perfect) sheet.Table {
	table := sheet.Table{Columns: []string{`c \ ` + p.Unit()}}
	for _, playouts := range p.Playouts {
		table.Columns = append(table.Columns, fmt.Sprint(playouts))
	}
	for i, c := range p.C {
		row := []any{c}
		for _, e := range p.Percent[i] {
			row = append(row, fmt.Sprintf("%.1f [%.1f, %.1f]", e.Mean, e.Low, e.High))
		}
		table.Add(row...)
	}
	table.Notef("Percent of perfect moves, with 95%% intervals. A random move: %.1f.", p.Chance)
	return table
}
