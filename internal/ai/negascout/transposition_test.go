package negascout

import "testing"

func TestABucketKeepsTheDeepestEntryOfThisSearchAndTheNewest(t *testing.T) {
	table := newTranspositionTable(32) // one bucket
	store := func(position uint64, depth int8) { table.store(position<<32, entry{depth: depth, bound: exact}) }
	expect := func(when string, want [5]int8) {
		t.Helper()
		var got [5]int8
		for i := range got {
			got[i] = table.find(uint64(i+1) << 32).depth
		}
		if got != want {
			t.Errorf("%s: the depths are %v, want %v", when, got, want)
		}
	}
	store(1, 6)
	store(2, 3)
	store(3, 2)
	expect("after two shallower entries", [5]int8{6, 0, 2, 0, 0})
	store(4, 6)
	expect("after one as deep", [5]int8{0, 0, 2, 6, 0})
	store(4, 5)
	expect("after the same position again", [5]int8{0, 0, 2, 5, 0})
	table.age++
	store(5, 1)
	expect("in the next search", [5]int8{0, 0, 2, 0, 1})
	table.clear()
	expect("once cleared", [5]int8{})
}
