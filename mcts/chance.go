package mcts

// A move that chance completes leads to a chance node, whose children are the
// outcomes. Both belong to the player who made the move, so their values have
// one sign. Nothing is chosen or pruned there: see [Chancy].

func (s *Search[M]) isChance(n *node[M]) bool { return n.count > 0 && s.tree.nodes[n.first].isOutcome }

// markOutcomes tells a new node's children whether they are outcomes.
func (s *Search[M]) markOutcomes(parent *node[M]) {
	if s.chancy != nil && s.chancy.AwaitsChance() {
		for i, children := 0, s.tree.children(parent); i < len(children); i++ {
			children[i].isOutcome = true
		}
	}
}

// nextOutcome returns the outcome that is furthest behind its share of the
// visits. The mean then comes out right sooner than with random draws.
func (s *Search[M]) nextOutcome(parent *node[M]) *node[M] {
	children, visits := s.tree.children(parent), 0.0
	for i := range children {
		visits += children[i].visits
	}
	next, mostOwed := 0, 0.0
	for i := range children {
		share := float64(s.chancy.Probability(children[i].move) * (visits + float64(s.config.Batch)))
		if owed := share - children[i].visits; owed > mostOwed {
			next, mostOwed = i, owed
		}
	}
	if next >= int(parent.admitted) {
		return s.tree.admit(parent, next)
	}
	return &children[next]
}

// expectimax averages the minimax values below the chance node at the end of the
// path, and reports whether all of them are proven.
func (s *Search[M]) expectimax(n *node[M]) (value float32, proven bool) {
	sum, proven := 0.0, true
	for i, children := 0, s.tree.children(n); i < len(children); i++ {
		sum += float64(s.chancy.Probability(children[i].move) * float64(children[i].minimax))
		proven = proven && children[i].proven
	}
	return float32(sum), proven
}
