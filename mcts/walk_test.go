package mcts

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
)

func TestAWalkFindsEveryNodeAndEveryVisit(t *testing.T) {
	config := DefaultConfig()
	config.Pruning, config.Burst = Pruning{On: true, R: 0.5, MinVisits: 8, MaxSigma: 1}, 0.2
	search := newSearch(config)
	result := runFor(t, search, newPicking(9, 4), 600)
	states := map[string]int{}
	var walk func(n Node[uint8]) int
	walk = func(n Node[uint8]) (nodes int) {
		states[n.State()]++
		var visits int64
		var priors float64
		for _, child := range n.Children() {
			nodes, visits, priors = nodes+walk(child), visits+child.Visits, priors+child.Prior
		}
		if nodes > 0 && (visits > n.Visits || math.Abs(priors-1) > 1e-6) {
			t.Errorf("below %+v the visits add up to %d, and the priors to %v", n.Candidate, visits, priors)
		}
		return nodes + 1
	}
	if nodes := walk(search.Root()); nodes != result.Nodes || len(states) != 4 {
		t.Errorf("%d nodes of %d, in the states %v", nodes, result.Nodes, states)
	}
}

func TestAWalkShowsTheExplorationTermChanceAndTranspositions(t *testing.T) {
	config := plainUCT()
	config.Transpositions.On = true
	search := newSearch(config)
	runFor(t, search, keyedPicking{newPicking(6, 6)}, 2000)
	best := search.Root().Children()[0]
	if want := math.Sqrt(math.Log(2000) / float64(best.Visits)); math.Abs(best.Exploration-want) > 1e-9 || search.Root().Mean <= 0 {
		t.Errorf("the exploration term is %v, want %v, below %+v", best.Exploration, want, search.Root())
	}
	if third := search.Root().Children()[2].Children()[0].Children()[0]; third.PositionVisits <= third.Visits {
		t.Errorf("no other way leads to %+v", third)
	}

	search = newSearch(plainUCT())
	runFor(t, search, &lottery{last: 0.6, random: rand.New(rand.NewPCG(1, 2))}, 2000)
	for _, outcome := range search.Root().Children()[0].Children() {
		if !outcome.IsOutcome || outcome.Prior != map[uint8]float64{likely: 0.75, unlikely: 0.25}[outcome.Move] {
			t.Errorf("%+v", outcome)
		}
	}
}

func TestReadingTheTreeDoesNotChangeTheNextRun(t *testing.T) {
	var results [2]Result[uint8]
	for i := range results {
		search, game := newSearch(withRule(Thompson{})), newPicking(8, 6)
		if runFor(t, search, game, 200); i == 1 {
			search.Root().Children()
		}
		results[i] = runFor(t, search, game, 200)
	}
	if !reflect.DeepEqual(results[0], results[1]) {
		t.Errorf("%+v\n%+v", results[0], results[1])
	}
}
