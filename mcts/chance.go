package mcts

// A move that chance completes leads to a chance node, whose children are the
// outcomes. Both belong to the player who made the move, so their values have
// one sign. Nothing is chosen or pruned there: see [Chancy].

func (t *tree[M]) isChance(n *node[M]) bool { return n.count > 0 && t.nodes[n.first].role == outcome }

func (w *worker[M]) awaitsChance() bool { return w.chancy != nil && w.chancy.AwaitsChance() }

// nextOutcome returns the outcome that is furthest behind its share of the
// visits. The mean then comes out right sooner than with random draws.
func (w *worker[M]) nextOutcome(parent *node[M]) *node[M] {
	children, visits := w.tree.children(parent), 0.0
	for i := range children {
		visits += children[i].visits
	}
	next, mostOwed := 0, 0.0
	for i := range children {
		share := float64(w.chancy.Probability(children[i].move) * (visits + float64(w.config.Batch)))
		if owed := share - children[i].visits; owed > mostOwed {
			next, mostOwed = i, owed
		}
	}
	return parent.admit(children, next)
}
