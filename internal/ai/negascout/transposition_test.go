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

func TestAnEntryComesBackWholeAndATornOneIsNotFound(t *testing.T) {
	const key = 0xfedcba98 << 32
	table, want := newTranspositionTable(32), entry{score: -27000, move: 1023, depth: 48, bound: upper, age: 1}
	table.store(key, want)
	if got := table.find(key); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
	want.score++
	table.buckets[0][0].data = newSlot(want, 1).data // another thread is half way through its store
	if got := table.find(key); got.bound != 0 {
		t.Errorf("found %+v", got)
	}
}
