package viewer

import (
	"context"
	"errors"
	"fmt"
	"math"
	"net/http"
	"slices"
	"sync"

	"darkchess/cdc"
	"darkchess/internal/ai/player"
	"darkchess/internal/base/prng"
	"darkchess/internal/chess/record"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// recipe is all that decides a tree.
//
// A tree is always grown from its seed, and never goes on from a smaller one. Stopping a search
// ends its bursts, and the agent plans by its budget, so N iterations and then one are not N+1.
type recipe struct {
	game       *cdc.Game
	settings   player.Settings
	seed       uint64
	iterations int
}

func (r recipe) key() string {
	return fmt.Sprintf("%s %v %v %#v %d %d", record.Diagram(r.game.PositionAt(0)), pliesOf(r.game), r.game.Rules(), r.settings, r.seed, r.iterations)
}

// tree is a finished search. It never changes, so requests share it.
type tree struct {
	key string
	player.Analysis
	// history has the root at even steps, and at the end.
	history []rootSample
	last    mcts.Iteration[cdc.Move]
	// digest stands for the values that all iterations found, and digestBefore for all but the last.
	digest, digestBefore uint64
}

// rootSample is the root after some iterations.
type rootSample struct {
	Iterations int    `json:"iterations"`
	Best       string `json:"best"`
	// Moves holds the visits and the value of each move that has any.
	Moves map[string][2]float64 `json:"moves"`
}

func sampleOf(root mcts.Node[cdc.Move], iterations int) rootSample {
	children := root.Children()
	sample := rootSample{iterations, children[0].Move.String(), map[string][2]float64{}}
	for _, child := range children {
		if child.Visits > 0 {
			sample.Moves[child.Move.String()] = [2]float64{float64(child.Visits), child.Value}
		}
	}
	return sample
}

// observer returns the function that takes notes while the tree grows.
func (t *tree) observer() func(mcts.Iteration[cdc.Move]) {
	const mostSamples = 128
	done, stride := 0, 1
	return func(seen mcts.Iteration[cdc.Move]) {
		if done > 0 && done%stride == 0 {
			if t.history = append(t.history, sampleOf(seen.Root, done)); len(t.history) == mostSamples {
				stride *= 2
				t.history = slices.DeleteFunc(t.history, func(s rootSample) bool { return s.Iterations%stride != 0 })
			}
		}
		seen.Path = append(t.last.Path[:0], seen.Path...)
		t.last, t.digestBefore, t.digest = seen, t.digest, prng.Derive(t.digest, math.Float64bits(seen.Value))
		done++
	}
}

// grow searches as "experiments analyze" does.
func (r recipe) grow(ctx context.Context) (*tree, error) {
	ctx, cancel := context.WithTimeout(ctx, maxSearchTime)
	defer cancel()
	options := engine.DefaultOptions()
	options.Budget.Iterations, options.Cancel = r.iterations, ctx.Done()
	options.Seed, options.Rules, options.RulesKnown = r.seed, r.game.Rules(), true
	// An iteration adds one position's moves at most, so a short search cannot tell that it has less room.
	const iterationsPerMegabyte = 64
	r.settings.MemoryMB = min(treeMegabytes, 1+r.iterations/iterationsPerMegabyte)
	agent, err := player.New(r.settings, options)
	if err != nil {
		return nil, err
	}
	t := new(tree)
	agent.Observe(t.observer())
	if t.Analysis, err = agent.Analyze(r.game, protocol.Allowance{}); err != nil {
		return nil, err
	}
	if errors.Is(ctx.Err(), context.DeadlineExceeded) {
		return nil, fmt.Errorf("a search may take %v, which was enough for only %d iterations: ask for fewer, or use “experiments analyze”", maxSearchTime, t.Iterations)
	}
	t.history = append(t.history, sampleOf(t.Root, t.Iterations))
	return t, ctx.Err()
}

// trees keeps those that were used last. One that has been dropped is grown again.
type trees struct {
	mutex  sync.Mutex
	latest []*tree
}

func (k *trees) find(key string) *tree {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	i := slices.IndexFunc(k.latest, func(t *tree) bool { return t.key == key })
	if i < 0 {
		return nil
	}
	found := k.latest[i]
	k.latest = append(slices.Delete(k.latest, i, i+1), found)
	return found
}

func (k *trees) keep(t *tree) {
	k.mutex.Lock()
	defer k.mutex.Unlock()
	k.latest = append(slices.Delete(k.latest, 0, max(0, len(k.latest)+1-keptTrees)), t)
}

func (s *server) treeOf(r *http.Request, wanted recipe) (*tree, error) {
	key := wanted.key()
	if kept := s.trees.find(key); kept != nil {
		return kept, nil
	}
	end, err := s.beginSearch(r)
	if err != nil {
		return nil, err
	}
	defer end()
	grown, err := wanted.grow(r.Context())
	if err != nil {
		return nil, err
	}
	grown.key = key
	s.trees.keep(grown)
	return grown, nil
}
