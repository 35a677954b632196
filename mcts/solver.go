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

// solve tries to prove the node at the end of the path.
func (w *worker[M]) solve(n *node[M]) {
	best, mean, open, byChance, trust := float32(-2), 0.0, n.count, w.tree.isChance(n), float32(w.trust())
	for i, children := 0, w.tree.searched(n); i < len(children); i++ {
		if child := &children[i]; child.proven {
			chance := float64(child.prior)
			if best, open = max(best, child.exact), open-1; byChance {
				chance = w.chancy.Probability(child.move)
			}
			mean += float64(chance * float64(child.exact))
		}
	}
	switch {
	case byChance && open == 0:
		n.prove(float32(mean))
	case !byChance && (open == 0 || trust == 0 && float64(best) >= w.ceiling()-delayAllowed):
		best += float32(trust * (float32(mean) - best)) // a player who is predicted may miss its best move
		if n.prove(-best * (1 - delayCost)); len(w.path) == 1 {
			w.run.stopped.Store(true)
		}
	}
}

func (n *node[M]) prove(value float32) { n.proven, n.exact = true, value }

func (w *worker[M]) ceiling() float64 {
	if bounded, ok := w.game.(Bounded); ok {
		return bounded.Ceiling()
	}
	return 1
}
