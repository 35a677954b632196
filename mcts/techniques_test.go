package mcts

import (
	"math"
	"slices"
	"testing"

	"darkchess/internal/base/prng"
)

func visited(c Candidate[uint8]) bool { return c.Visits > 0 }

func TestUCTKeepsExploring(t *testing.T) {
	fewest := func(uct UCT) int64 {
		config := plainUCT()
		config.UCT = uct
		least := int64(math.MaxInt64)
		for _, candidate := range runFor(t, newSearch(config), newPicking(8, 4), 3000).Candidates {
			least = min(least, candidate.Visits)
		}
		return least
	}
	off, narrow, wide := fewest(UCT{C: 2}), fewest(UCT{On: true, C: 0.5}), fewest(UCT{On: true, C: 2})
	tuned := fewest(UCT{On: true, C: 2, Selection: UCB1Tuned{}})
	if off >= narrow || narrow >= wide || tuned >= wide {
		t.Errorf("visits of the least tried move: %d off, %d at c=0.5, %d at c=2, %d tuned", off, narrow, wide, tuned)
	}
}

func TestRAVEFindsGoodMovesSooner(t *testing.T) {
	meanPick := func(rave RAVE) float64 {
		const trials = 40
		config, total := Config{UCT: UCT{On: true, C: 0.05}, RAVE: rave, Memory: 1 << 20}, 0.0
		for seed := range uint64(trials) {
			game := newPicking(40, 20)
			game.random = prng.Seeded(seed)
			total += float64(runFor(t, newSearch(config), game, 120).Line[0])
		}
		return total / trials
	}
	off, on := meanPick(RAVE{K: 1000, Horizon: 20}), meanPick(RAVE{On: true, K: 1000, Horizon: 20})
	if on < off+2 {
		t.Errorf("mean number picked: %.1f with RAVE, %.1f without", on, off)
	}
}

func TestRAVECreditsOnlyTheSideThatPlayedTheMove(t *testing.T) {
	config := plainUCT()
	config.RAVE, config.Batch = RAVE{On: true, K: 10, Horizon: 4}, 4
	result := runFor(t, newSearch(config), newPicking(8, 4), 2000)
	var visits, amafVisits int64
	var sum, amafSum float64
	for _, c := range result.Candidates {
		visits, sum = visits+c.Visits, sum+c.Mean*float64(c.Visits)
		amafVisits, amafSum = amafVisits+c.AMAFVisits, amafSum+c.AMAFMean*float64(c.AMAFVisits)
	}
	// The first player picks two numbers in every game.
	if amafVisits != 2*visits || math.Abs(amafSum-2*sum) > 1e-6 {
		t.Errorf("AMAF has %d visits worth %v, the moves %d worth %v", amafVisits, amafSum, visits, sum)
	}
}

func TestRAVEWeightFollowsItsFormula(t *testing.T) {
	const n, r, k = 10.0, 200.0, 30.0
	got := (&RAVE{On: true, K: k}).blend(&tally{visits: n}, amafTally{visits: r, sum: r})
	if want := r / (r + n + r*n/k); math.Abs(got-want) > 1e-12 {
		t.Errorf("the AMAF mean weighs %v, want %v", got, want)
	}
}

func TestProgressivePruningDropsOnlyWorseMoves(t *testing.T) {
	search := func(pruning Pruning) (dropped int, best Candidate[uint8]) {
		config := Config{UCT: UCT{On: true, C: 5}, Pruning: pruning, Memory: 1 << 20}
		candidates := runFor(t, newSearch(config), newPicking(8, 4), 4000).Candidates
		return count(candidates, func(c Candidate[uint8]) bool { return c.Pruned }), candidates[0]
	}
	on := Pruning{On: true, R: 2, MinVisits: 30, MaxSigma: 1}
	_, unpruned := search(Pruning{})
	if dropped, best := search(on); dropped < 5 || best.Move != 7 || best.Visits < 2*unpruned.Visits {
		t.Errorf("dropped %d; best %+v, and without pruning %+v", dropped, best, unpruned)
	}
	for _, idle := range []Pruning{{false, 2, 30, 1}, {true, 100, 30, 1}, {true, 2, 4000, 1}, {true, 2, 30, 1e-4}} {
		if dropped, _ := search(idle); dropped != 0 {
			t.Errorf("%+v dropped %d", idle, dropped)
		}
	}
	if dropped, best := search(Pruning{On: true, MinVisits: 1, MaxSigma: 1}); dropped > 7 || best.Pruned {
		t.Errorf("the harshest pruning dropped %d of 8", dropped)
	}
}

func TestExpansionWaitsAndAdmitsAFewAtATime(t *testing.T) {
	config := plainUCT()
	config.Expansion = Expansion{On: true, Visits: 1000, First: 2, Growth: 0.5}
	result := runFor(t, newSearch(config), newPicking(30, 6), 110)
	if admitted := count(result.Candidates, visited); admitted != 2+5 || result.Nodes != 1+30 {
		t.Errorf("%d moves admitted, %d nodes", admitted, result.Nodes)
	}
	config.Expansion.On = false
	result = runFor(t, newSearch(config), newPicking(30, 6), 110)
	if admitted := count(result.Candidates, visited); admitted != 30 || result.Nodes == 1+30 {
		t.Errorf("off: %d moves admitted, %d nodes", admitted, result.Nodes)
	}
}

func TestTemperatureOrdersAdmission(t *testing.T) {
	// The two moves' promises differ by 1/2.
	for _, c := range []struct {
		temperature Temperature
		visits      float64
		want        float64
	}{
		{Temperature{false, 0.5, 100}, 0, 0.5},
		{Temperature{true, 0.5, 100}, 0, 1 / (1 + math.Exp(-1))},
		{Temperature{true, 0.5, 100}, 100, 1 / (1 + math.Exp(-2))},
		{Temperature{true, 0, 100}, 0, 1},
	} {
		const trials = 4000
		search, share := newSearch(Config{Temperature: c.temperature, Memory: 1 << 10}), 0.0
		for range trials {
			search.tree.clear()
			search.tree.nodes[0].visits = c.visits
			share += float64(runFor(t, search, newPicking(2, 2), 1).Line[0]) / trials
		}
		if math.Abs(share-c.want) > 0.025 {
			t.Errorf("%+v after %v visits: the better move came first %.3f of the time, want %.3f", c.temperature, c.visits, share, c.want)
		}
	}
}

func TestDepthIEnumeratesBeforeSampling(t *testing.T) {
	const positions = 6 + 6*5
	shallow := func(depthI DepthI) int {
		config := plainUCT()
		config.Expansion, config.DepthI = Expansion{On: true, Visits: 10, First: 1}, depthI
		game, seen := newPicking(6, 6), map[string]bool{}
		runFor(t, newSearch(config), game, positions)
		for _, position := range game.simulated {
			if len(position) <= 2 {
				seen[position] = true
			}
		}
		return len(seen)
	}
	if on, off := shallow(DepthI{true, 2}), shallow(DepthI{false, 2}); on != positions || off > 2 {
		t.Errorf("of %d positions within two plies, %d were sampled first, and %d when off", positions, on, off)
	}
}

func TestAPrunedMoveReturnsWhenItsRivalFades(t *testing.T) {
	config := plainUCT()
	config.Pruning = Pruning{On: true, R: 0.5, MinVisits: 8, MaxSigma: 1}
	search := newSearch(config)
	runFor(t, search, newPicking(4, 4), 2000)
	children := search.tree.searched(&search.tree.nodes[0])
	before := count(search.result().Candidates, func(c Candidate[uint8]) bool { return c.Pruned })
	for i := range children {
		if children[i].role != pruned {
			children[i].sum = -children[i].visits
		}
	}
	best := runFor(t, search, newPicking(4, 4), pruneInterval).Candidates[0]
	if before != 3 || best.Move == 3 {
		t.Errorf("%d moves were pruned, and after the best one faded the choice is %+v", before, best)
	}
}

func TestDepthIGoesALevelAtATimeAndEndsWhereTheGameOrTheMemoryDoes(t *testing.T) {
	config, game := plainUCT(), newPicking(5, 5)
	config.DepthI = DepthI{On: true, Depth: 3}
	runFor(t, newSearch(config), game, 5+5*4+5*4*3)
	if !slices.IsSortedFunc(game.simulated, func(a, b string) int { return len(a) - len(b) }) || len(slices.Compact(slices.Sorted(slices.Values(game.simulated)))) != 85 {
		t.Errorf("the positions came as %q", game.simulated)
	}
	for memory, plies := range map[int64]int{1 << 20: 2, 1 << 10: 5} {
		config.Memory, config.UCT.C = memory, 0.2
		if best := runFor(t, newSearch(config), newPicking(5, plies), 2000).Candidates[0]; best.Move != 4 || best.Visits < 1500 {
			t.Errorf("in %d bytes, sampling never began: %+v", memory, best)
		}
	}
}

// Only a graph and a shared tree give a position a node apart from its move.
func TestAPlainTreeHasOneNodeForAMoveUnderAnyBurst(t *testing.T) {
	config := plainUCT()
	config.Burst, config.Expansion = 0.5, Expansion{On: true, Visits: 1000, First: 8}
	if nodes := runFor(t, newSearch(config), newPicking(8, 4), 500).Nodes; nodes != 1+8 {
		t.Errorf("%d nodes", nodes)
	}
}
