package mcts

import (
	"math"
	"runtime"
	"testing"

	"darkchess/internal/base/prng"
)

// yielding lets other threads in at every move, so that they meet in the tree even on one core.
type yielding struct{ keyedPicking }

func (g yielding) Play(move uint8) {
	runtime.Gosched()
	g.picking.Play(move)
}

func newShared(config Config) *Search[uint8] {
	config.Shared = true
	return newSearch(config)
}

// runTogether searches games that are all at one position, a thread for each.
func runTogether[G Game[uint8]](t *testing.T, search *Search[uint8], games []G, playouts int) Result[uint8] {
	t.Helper()
	var helpers []Helper[uint8]
	for i, game := range games[1:] {
		helpers = append(helpers, Helper[uint8]{game, prng.Seeded(uint64(i))})
	}
	result, err := search.RunParallel(games[0], helpers, func(done int) bool {
		if move, value := search.Best(); math.IsNaN(value) {
			t.Errorf("the best move so far, %d, has no value", move)
		}
		return done >= playouts
	})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func threePickings(numbers, plies int) (games []yielding) {
	for range 3 {
		games = append(games, yielding{keyedPicking{newPicking(numbers, plies)}})
	}
	return games
}

func TestThreadsPlayAGameWellWithEveryTechniqueAndInAFullArena(t *testing.T) {
	everything := DefaultConfig()
	everything.RAVE.On, everything.Pruning.On, everything.DepthI.On, everything.DepthI.Depth, everything.Batch = true, true, true, 2, 2
	for _, config := range []Config{plainUCT(), everything, {Halving: true, UCT: UCT{On: true, C: 1, Selection: Thompson{}}}} {
		for _, config.Memory = range []int64{1, 1 << 14, 1 << 22} {
			search, games := newShared(config), threePickings(5, 4)
			for want := uint8(4); want > 1; want-- {
				result := runTogether(t, search, games, 4000)
				if result.Line[0] != want || result.Nodes > max(6, int(config.Memory)/64) {
					t.Fatalf("%d bytes: picked %d with %d nodes, want %d", config.Memory, result.Line[0], result.Nodes, want)
				}
				for _, game := range games {
					game.Play(want)
				}
				search.Advance(want)
			}
		}
	}
}

func TestEveryThreadsPlayoutsAreCountedOnceAndNoVirtualOneStays(t *testing.T) {
	search, games := newShared(plainUCT()), threePickings(12, 12)
	result, simulated := runTogether(t, search, games, 3000), 0
	for i, game := range games {
		if simulated += len(game.simulated); len(game.simulated) == 0 || len(game.picked) > 0 {
			t.Errorf("thread %d simulated %d leaves, and left the game after %v", i, len(game.simulated), game.picked)
		}
	}
	var visits, sum float64
	for _, c := range result.Candidates {
		visits, sum = visits+float64(c.Visits), sum+c.Mean*float64(c.Visits)
	}
	if root := search.path[0].position; result.Playouts != simulated || visits != float64(simulated) || root.visits != visits || math.Abs(root.sum+sum) > 1e-6 {
		t.Errorf("%d playouts counted of %d; the moves have %v with a sum of %v, and the root %+v", result.Playouts, simulated, visits, sum, root.tally)
	}
}

func TestThreadsProveWhatOneDoes(t *testing.T) {
	config := plainUCT()
	config.Solver.On, config.Transpositions.On, config.UCT.C = true, true, 10
	search := newShared(config)
	want := runFor(t, search, keyedPicking{newPicking(7, 5)}, 1e6).Candidates[0]
	if got := runTogether(t, search, threePickings(7, 5), 1e6).Candidates[0]; !got.Proven || got.Move != want.Move || got.Value != want.Value {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestASpentBudgetStillYieldsAVisitedMoveFromThreads(t *testing.T) {
	if best := runTogether(t, newShared(Config{Memory: 1 << 20}), threePickings(10, 6), 0).Candidates[0]; best.Visits == 0 {
		t.Errorf("%+v", best)
	}
}

func TestHelpersAreRefusedATreeThatIsNotShared(t *testing.T) {
	helpers := []Helper[uint8]{{newNim(5), prng.Seeded(1)}}
	if _, err := newSearch(plainUCT()).RunParallel(newNim(5), helpers, func(int) bool { return true }); err == nil {
		t.Error("no error")
	}
}

func TestIterationsAreExactUnderAnyBatchBurstAndThreads(t *testing.T) {
	for threads := 1; threads <= 3; threads++ {
		config, games := plainUCT(), threePickings(12, 12)
		config.Batch, config.Burst, config.Shared, config.DepthI = 3, 0.5, threads > 1, DepthI{On: true, Depth: 2}
		var helpers []Helper[uint8]
		for _, game := range games[1:threads] {
			helpers = append(helpers, Helper[uint8]{game, prng.Seeded(1)})
		}
		search := newSearch(config)
		result, err := search.RunWithin(Limits{Iterations: 777}, games[0], helpers...)
		simulated := len(games[0].simulated) + len(games[1].simulated) + len(games[2].simulated)
		if err != nil || result.Iterations != 777 || simulated != 777 || search.Root().Visits != 3*777 {
			t.Errorf("%d threads: %d iterations, %d leaves and %d visits; %v", threads, result.Iterations, simulated, search.Root().Visits, err)
		}
	}
	if _, err := newSearch(plainUCT()).RunWithin(Limits{}, newNim(5)); err == nil {
		t.Error("a run with no limit was let start")
	}
}
