package mcts

import "testing"

// judgedNim evaluates only the smallest piles, so that a search must carry the
// knowledge up from them.
type judgedNim struct{ *nim }

func (g judgedNim) Evaluate(moves []uint8, values []float64) {
	for i, take := range moves {
		switch left := g.pile() - int(take); {
		case left > 8:
			values[i] = 0
		case left%4 == 0:
			values[i] = 0.9
		default:
			values[i] = -0.9
		}
	}
}

// blindNim's playouts say nothing.
type blindNim struct{ judgedNim }

func (blindNim) Simulate(n, _ int) []Playout[uint8] { return make([]Playout[uint8], n) }

func TestMinimaxCarriesTheEvaluationUp(t *testing.T) {
	config := plainUCT()
	if best := runFor(t, newSearch(config), blindNim{judgedNim{newNim(14)}}, 60).Candidates[0]; best.Guess != 0 {
		t.Errorf("with minimax off, the minimax value is %v", best.Guess)
	}
	config.Minimax = Minimax{On: true, Weight: 0.75}
	best := runFor(t, newSearch(config), blindNim{judgedNim{newNim(14)}}, 60).Candidates[0]
	if best.Move != 2 || best.Guess < 0.89 || best.Value < 0.6 {
		t.Errorf("the best move is %+v, want 2 with a guess of 0.9", best)
	}
}

func TestMinimaxAdmitsTheChildThatItRestsOn(t *testing.T) {
	config := plainUCT()
	config.Expansion = Expansion{On: true, Visits: 1, First: 1}
	config.Minimax = Minimax{On: true, Weight: 1}
	for pile := 9; pile <= 11; pile++ {
		if best := runFor(t, newSearch(config), blindNim{judgedNim{newNim(pile)}}, 40).Candidates[0]; int(best.Move) != pile%4 {
			t.Errorf("pile %d: the best move is %+v", pile, best)
		}
	}
}

func TestALeafsEvaluationEntersItsPlayouts(t *testing.T) {
	config := plainUCT()
	config.Minimax = Minimax{On: true, Weight: 0.5, LeafWeight: 0.5}
	if best := runFor(t, newSearch(config), blindNim{judgedNim{newNim(9)}}, 3).Candidates[0]; best.Mean < 0.44 || best.Mean > 0.46 {
		t.Errorf("the mean is %v, want half of 0.9", best.Mean)
	}
}

func TestThePriorFavoursThePromisingMove(t *testing.T) {
	visitsOfFirst := func(prior Prior) int64 {
		config := plainUCT()
		config.Temperature, config.Prior = Temperature{On: true}, prior
		config.Expansion = Expansion{On: true, Visits: 1000, First: 3}
		for _, candidate := range runFor(t, newSearch(config), blindNim{judgedNim{newNim(9)}}, 90).Candidates {
			if candidate.Move == 1 {
				return candidate.Visits
			}
		}
		return 0
	}
	if without, with := visitsOfFirst(Prior{Weight: 20}), visitsOfFirst(Prior{On: true, Weight: 20}); without != 30 || with < 40 {
		t.Errorf("of 90 visits it got %d without the prior and %d with it", without, with)
	}
}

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
