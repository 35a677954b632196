package negascout

import (
	"sync/atomic"

	"darkchess/cdc"
)

// Threads share out the moves, and a flip's outcomes, from these depths on. Smaller subtrees are not worth a claim.
const sharedMoveDepth, sharedOutcomeDepth = 4, 2

// claims holds the keys of the subtrees that some thread is in, so that the others can search
// something else first, and then find the result in the hash table: ABDADA (Weill, 1996).
// A claim that is overwritten only costs some work twice.
type claims [1 << 12]atomic.Uint64

// inTurn yields the numbers below count, and last those whose subtree is claimed. keyOf is asked once
// for each, in order.
func (c *claims) inTurn(count int, keyOf func(i int) uint64, yield func(i int) bool) {
	deferred := make([]uint8, 0, cdc.MaxMoves)
	for i := range count {
		key := keyOf(i)
		claim := &c[key>>32%uint64(len(c))]
		if claim.Swap(key) == key {
			deferred = append(deferred, uint8(i))
			continue
		}
		goesOn := yield(i)
		if claim.CompareAndSwap(key, 0); !goesOn {
			return
		}
	}
	for _, i := range deferred {
		if !yield(int(i)) {
			return
		}
	}
}

// eachMove yields a list's moves with their places in its order. Every thread searches the first,
// since the others' windows depend on it. Returning a closure lets the compiler inline it into the search.
// Callers pass it their loop's body, because the homework's zip builds with Go 1.22, which cannot range over it.
func (s *Search) eachMove(list *moveList, key uint64, depth int) func(yield func(int, cdc.Move) bool) {
	return func(yield func(int, cdc.Move) bool) {
		for i := range list.moves {
			if i == 1 && s.claims != nil && depth >= sharedMoveDepth {
				s.claims.inTurn(len(list.moves)-1,
					func(i int) uint64 { return subtreeKey(key, depth, uint64(s.pick(list, i+1))) },
					func(i int) bool { return yield(i+1, list.moves[i+1]) })
				return
			}
			if !yield(i, s.pick(list, i)) {
				return
			}
		}
	}
}

// eachOutcome yields the pieces that a flip can show, each with the number of its kind, until yield returns false.
func (s *Search) eachOutcome(key uint64, depth int, yield func(piece cdc.Piece, weight Score) (goOn bool)) {
	pool := s.state.Revealable()
	show := func(i int) bool {
		weight := Score(pool.Count(cdc.Piece(i)))
		return weight == 0 || yield(cdc.Piece(i), weight)
	}
	if s.claims != nil && depth >= sharedOutcomeDepth {
		s.claims.inTurn(cdc.NumPieces, func(i int) uint64 { return subtreeKey(key, depth, uint64(i)) }, show)
		return
	}
	for i := range cdc.NumPieces {
		if !show(i) {
			return
		}
	}
}

func subtreeKey(node uint64, depth int, branch uint64) uint64 {
	return node + (branch<<8|uint64(depth))*spread
}
