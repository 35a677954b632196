package mcts

import "testing"

func TestTheSolverProvesAndStops(t *testing.T) {
	const budget = 100_000
	config := plainUCT()
	if result := runFor(t, newSearch(config), newNim(10), 1000); result.Playouts < 1000 || result.Candidates[0].Proven {
		t.Errorf("with the solver off: %+v", result)
	}
	config.Solver.On = true
	for pile := 1; pile <= 14; pile++ {
		result := runFor(t, newSearch(config), newNim(pile), budget)
		best, wins := result.Candidates[0], pile%4 != 0
		if !best.Proven || result.Playouts >= budget || (best.Value > 0.99) != wins || wins && int(best.Move) != pile%4 {
			t.Errorf("pile %d: %+v after %d playouts", pile, best, result.Playouts)
		}
	}
}

// cappedPicking knows that no pick beats the highest number.
type cappedPicking struct {
	*picking
	ceiling float64
}

func (g cappedPicking) Ceiling() float64 { return g.ceiling }

func TestAProvenValueEndsTheSearchOnlyAtTheCeiling(t *testing.T) {
	config := plainUCT()
	config.Solver.On, config.Temperature.On = true, true
	for ceiling, wantProven := range map[float64]int{1.75: 1, 2: 8} {
		result := runFor(t, newSearch(config), cappedPicking{newPicking(8, 1), ceiling}, 1000)
		if proven := count(result.Candidates, func(c Candidate[uint8]) bool { return c.Proven }); proven != wantProven || result.Line[0] != 7 {
			t.Errorf("ceiling %v: %d moves proven, and %d chosen", ceiling, proven, result.Line[0])
		}
	}
}

// faintPicking is picking with all values a hundred times smaller.
type faintPicking struct{ *picking }

func (g faintPicking) Outcome() (float64, bool) {
	value, over := g.picking.Outcome()
	return value / 100, over
}

func (g faintPicking) Simulate(n, horizon int) []Playout[uint8] {
	playouts := g.picking.Simulate(n, horizon)
	for i := range playouts {
		playouts[i].Value /= 100
	}
	return playouts
}

func TestARelativeConstantStillSeesSmallDifferences(t *testing.T) {
	mostVisits := func(relative bool) (most int64) {
		config := plainUCT()
		config.UCT.Relative = relative
		for _, candidate := range runFor(t, newSearch(config), faintPicking{newPicking(10, 3)}, 5000).Candidates {
			most = max(most, candidate.Visits)
		}
		return most
	}
	if fixed, relative := mostVisits(false), mostVisits(true); relative < 2*fixed {
		t.Errorf("the best move got %d visits with a fixed c, and %d with a relative one", fixed, relative)
	}
}
