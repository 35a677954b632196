package mcts

import (
	"math"
	"reflect"
	"slices"
	"testing"
)

func TestAnObserverSeesEveryIterationAndChangesNone(t *testing.T) {
	for _, burst := range []float64{0, 0.2} {
		config := plainUCT()
		config.Burst = burst
		search, visits, sums, kept := newSearch(config), map[uint8]int64{}, map[uint8]float64{}, 0
		search.Observe(func(seen Iteration[uint8]) {
			visits[seen.Path[0]]++
			sums[seen.Path[0]] += seen.Value * math.Pow(-1, float64(len(seen.Path)))
			if kept += seen.Kept; !slices.ContainsFunc(seen.Root.Children(), func(n Node[uint8]) bool { return n.Move == seen.Path[0] }) {
				t.Errorf("the root has no move %d", seen.Path[0])
			}
		})
		result := runFor(t, search, newPicking(20, 4), 300)
		if !reflect.DeepEqual(result, runFor(t, newSearch(config), newPicking(20, 4), 300)) || (kept > 0) != (burst > 0) {
			t.Errorf("with bursts of %v: another result, or %d moves kept", burst, kept)
		}
		for _, c := range result.Candidates {
			if c.Visits != visits[c.Move] || math.Abs(c.Mean*float64(c.Visits)-sums[c.Move]) > 1e-9 {
				t.Errorf("%+v, but %d iterations with the sum %v were seen", c, visits[c.Move], sums[c.Move])
			}
		}
	}
}
