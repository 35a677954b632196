package negascout

import (
	"slices"
	"testing"
)

func TestAClaimedSubtreeComesLastAndAClaimEndsWithItsSearch(t *testing.T) {
	var shared claims
	keyOf := func(i int) uint64 { return subtreeKey(7, 5, uint64(i)) }
	order := func() (visited []int) {
		shared.inTurn(4, keyOf, func(i int) bool { visited = append(visited, i); return true })
		return visited
	}
	var during []int
	shared.inTurn(4, keyOf, func(i int) bool {
		if i == 1 {
			during = order()
		}
		return i < 1 // a cutoff
	})
	if after := order(); !slices.Equal(during, []int{0, 2, 3, 1}) || !slices.Equal(after, []int{0, 1, 2, 3}) {
		t.Errorf("%v while another thread was in 1, and %v afterwards", during, after)
	}
}
