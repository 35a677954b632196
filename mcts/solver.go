package mcts

// Solver is MCTS-Solver (Winands et al., 2008), for values finer than win and
// loss. A finished game is proven. So is a node whose children all are, or one
// of whose children reaches the most that its mover could get: see [Bounded].
// Nothing below a proven node is searched again, and a proven root ends the run.
type Solver struct{ On bool }

const (
	// delayCost shrinks a proven value at each ply, so that of equal wins the
	// quickest is best, and of equal losses the slowest.
	delayCost = 1.0 / (1 << 18)
	// delayAllowed is how far below the ceiling delay alone may put a value.
	delayAllowed = 128 * delayCost
)

// prove tries to prove the node at the end of the path.
func (s *Search[M]) prove(n *node[M]) {
	if s.isChance(n) {
		if value, proven := s.expectimax(n); proven {
			n.proven, n.minimax = true, value
		}
		return
	}
	best, open := float32(-2), n.count
	for i, children := 0, s.tree.admitted(n); i < len(children); i++ {
		if children[i].proven {
			best, open = max(best, children[i].minimax), open-1
		}
	}
	if open == 0 || float64(best) >= s.ceiling()-delayAllowed {
		n.proven, n.minimax = true, -best*(1-delayCost)
	}
}

func (s *Search[M]) ceiling() float64 {
	if bounded, ok := s.game.(Bounded); ok {
		return bounded.Ceiling()
	}
	return 1
}
