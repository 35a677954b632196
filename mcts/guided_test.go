package mcts

import (
	"math"
	"strings"
	"testing"
)

// keyedPicking knows that the order of a player's picks makes no difference.
type keyedPicking struct{ *picking }

func (g keyedPicking) Repeats() bool { return false }

func (g keyedPicking) Key() (key uint64) {
	for ply, number := range g.picked {
		key |= 1 << (int(number) + 32*(ply%2))
	}
	return key
}

func TestAGraphProvesTheTreesValueWithFewerPlayoutsAndLastsAGame(t *testing.T) {
	config := plainUCT()
	config.Solver.On, config.UCT.C, config.Memory = true, 10, 16<<20
	tree := runFor(t, newSearch(config), keyedPicking{newPicking(8, 6)}, 1e6)
	config.Transpositions.On = true
	graph := runFor(t, newSearch(config), keyedPicking{newPicking(8, 6)}, 1e6)
	if a, b := tree.Candidates[0], graph.Candidates[0]; !b.Proven || a.Move != b.Move || a.Value != b.Value || graph.Playouts >= tree.Playouts || 2*graph.Nodes > tree.Nodes {
		t.Errorf("the tree found %+v in %d playouts, and the graph %+v in %d", a, tree.Playouts, b, graph.Playouts)
	}

	config.Solver.On, config.UCT.C = false, 1
	for _, config.Memory = range []int64{1 << 15, 1 << 22} { // the first is soon full
		search, game := newSearch(config), keyedPicking{newPicking(8, 6)}
		for want := uint8(7); want > 3; want-- {
			if got := runFor(t, search, game, 20_000).Line[0]; got != want {
				t.Fatalf("%d bytes: picked %d, want %d", config.Memory, got, want)
			}
			game.Play(want)
			search.Advance(want)
		}
	}
}

// loopingPicking ends in a draw if 0, 1, 2 are picked in that order, though 2, 1, 0 is the same position.
type loopingPicking struct{ keyedPicking }

func (g loopingPicking) Repeats() bool { return string(g.picked) == "\x00\x01\x02" }

func (g loopingPicking) Outcome() (float64, bool) {
	if g.Repeats() {
		return 0, true
	}
	return g.picking.Outcome()
}

func TestARepetitionIsNeitherSharedNorProven(t *testing.T) {
	config := plainUCT()
	config.Solver.On, config.Transpositions.On = true, true
	for picks, repeats := range map[string]bool{"\x00\x01": true, "\x02\x01": false} {
		search, game := newSearch(config), loopingPicking{keyedPicking{newPicking(3, 3)}}
		runFor(t, search, game, 200)
		for _, number := range []uint8(picks) {
			game.Play(number)
			search.Advance(number)
		}
		if last := runFor(t, search, game, 10).Candidates[0]; (last.Value == 0) != repeats || last.Proven == repeats {
			t.Errorf("after %q: %+v", picks, last)
		}
	}
}

// guidedPicking has a policy that prefers one number, and a judge that sees only the score so far.
type guidedPicking struct {
	*picking
	favourite uint8
	doubt     float64
}

func (g guidedPicking) Doubt() float64 { return g.doubt }

func (g guidedPicking) Judge(_, _ float64) float64 {
	value, _ := g.Outcome()
	return value
}

func (g guidedPicking) Rate(moves []uint8, logits []float64) {
	for i, move := range moves {
		if logits[i] = 0; move == g.favourite {
			logits[i] = 3
		}
	}
}

func guidedConfig() Config {
	config := DefaultConfig()
	config.Prior.On, config.UCT.Relative, config.Solver.On, config.Expansion.Growth, config.Memory = true, true, false, 10, 1<<22
	return config
}

func TestAPolicyLeadsTheFirstVisitsAndIsOverruledByLaterOnes(t *testing.T) {
	game := guidedPicking{newPicking(10, 4), 2, 1}
	first := runFor(t, newSearch(guidedConfig()), game, 1).Candidates[0]
	if want := math.Exp(3) / (math.Exp(3) + 9); first.Move != 2 || math.Abs(first.Prior-want) > 0.02 {
		t.Errorf("the first visit went to %+v, want 2 with a prior of %.2f", first, want)
	}
	if got := runFor(t, newSearch(guidedConfig()), game, 20_000).Line[0]; got != 9 || len(game.simulated) > 0 {
		t.Errorf("picked %d after %d batches of playouts, want 9 by the judge alone", got, len(game.simulated))
	}
}

func TestMoreDoubtSpreadsTheVisits(t *testing.T) {
	visitsOfBest := func(doubt float64) int64 {
		return runFor(t, newSearch(guidedConfig()), guidedPicking{newPicking(10, 4), 9, doubt}, 1000).Candidates[0].Visits
	}
	if sure, unsure := visitsOfBest(0.1), visitsOfBest(2); unsure >= sure {
		t.Errorf("the best move has %d visits with little doubt, and %d with much", sure, unsure)
	}
}

func TestSpreadWidensTheUnitWhereValuesDisagreeAndNarrowsItWhereTheyAgree(t *testing.T) {
	const doubt = 0.4
	calm, sharp := tally{100, 10, 1}, tally{100, 10, 26} // deviations of 0 and 0.5
	if fixed := (&UCT{}).unit(doubt, &sharp); fixed != doubt {
		t.Errorf("without spread the unit is %v, want the doubt", fixed)
	}
	uct := UCT{Spread: 0.5}
	if low, high := uct.unit(doubt, &calm), uct.unit(doubt, &sharp); low >= doubt || low < doubt/2 || high <= doubt {
		t.Errorf("the unit is %v when calm and %v when sharp, around a doubt of %v", low, high, doubt)
	}
}

func TestHistoryRaisesTheMovesThatDidWellElsewhereUntilAReset(t *testing.T) {
	config := guidedConfig()
	config.RAVE.On, config.RAVE.History = true, 4
	search := newSearch(config)
	priorsOfBestAndWorst := func() (best, worst float64) {
		search.tree.clear()
		for _, c := range runFor(t, search, guidedPicking{newPicking(10, 4), 99, 1}, 5000).Candidates {
			switch c.Move {
			case 9:
				best = c.Prior
			case 0:
				worst = c.Prior
			}
		}
		return best, worst
	}
	if best, worst := priorsOfBestAndWorst(); best != worst {
		t.Errorf("with no history the priors are %v and %v", best, worst)
	}
	if best, worst := priorsOfBestAndWorst(); best < 2*worst {
		t.Errorf("after a search the best move's prior is %v, and the worst's %v", best, worst)
	}
	search.Reset(search.random)
	if best, worst := priorsOfBestAndWorst(); best != worst {
		t.Errorf("after a reset the priors are %v and %v", best, worst)
	}
}

// blunderPicking judges every position as even, except that picking 0 loses.
type blunderPicking struct{ guidedPicking }

func (g blunderPicking) Judge(_, _ float64) float64 {
	if g.picked[len(g.picked)-1] == 0 {
		return 1
	}
	return 0
}

func TestAWindowCutsOffABlundersValue(t *testing.T) {
	for window, want := range map[float64]float64{0: -1, 0.5: -0.25} {
		config := guidedConfig()
		config.Window, config.DepthI.On = window, true
		result := runFor(t, newSearch(config), blunderPicking{guidedPicking{newPicking(4, 4), 3, 0.5}}, 4)
		if worst := result.Candidates[3]; worst.Move != 0 || math.Abs(worst.Mean-want) > 0.001 {
			t.Errorf("window %v: %+v, want a mean of %v", window, worst, want)
		}
	}
}

func TestCheckNamesTechniquesWithNoNumbers(t *testing.T) {
	c := DefaultConfig()
	c.RAVE.On, c.Pruning.On, c.DepthI.On, c.Prior.On = true, true, true, true
	if err := c.Check(); err != nil {
		t.Errorf("the defaults, with everything on: %v", err)
	}
	err := Config{UCT: UCT{On: true}, RAVE: RAVE{On: true}, Pruning: Pruning{On: true}, Expansion: Expansion{On: true}}.Check()
	for _, name := range []string{"UCT.C", "RAVE.K", "Pruning.R", "Expansion.Growth"} {
		if err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("%s is not named in %v", name, err)
		}
	}
}

func TestAGraphKeepsItsMostVisitedPartAndRoomToGrow(t *testing.T) {
	config := plainUCT()
	config.Transpositions.On, config.UCT.C, config.Memory = true, 0.05, 1<<18
	search, game := newSearch(config), keyedPicking{newPicking(12, 12)}
	first := runFor(t, search, game, 20_000)
	search.Advance(first.Line[0])
	game.Play(first.Line[0])
	kept := runFor(t, search, game, 1)
	if arena := len(search.tree.nodes); first.Nodes < arena*3/4 || kept.Nodes < arena/2 || kept.Nodes > arena/2+50 {
		t.Errorf("of %d nodes in an arena of %d, %d stayed", first.Nodes, arena, kept.Nodes)
	}
	if len(kept.Line) < 4 || kept.Candidates[0].Visits < 1000 {
		t.Errorf("the line %v, with %d visits, is all that stayed of %v", kept.Line, kept.Candidates[0].Visits, first.Line)
	}
}

func TestWithAPolicyNoTemperatureMeansInOrderOfPromise(t *testing.T) {
	config := guidedConfig()
	config.Temperature = Temperature{Start: 100}
	for favourite := range uint8(10) {
		if first := runFor(t, newSearch(config), guidedPicking{newPicking(10, 4), favourite, 1}, 1).Line[0]; first != favourite {
			t.Errorf("%d came first, and the policy prefers %d", first, favourite)
		}
	}
}
