package mcts

import "math"

// UCB1 is UCT's own rule (Auer et al., 2002). With N visits of the parent and n of the child,
// the urgency is mean + C * sqrt(ln N / n). A move with no visits comes first.
type UCB1 struct{}

// Urgency implements [Selection].
func (UCB1) Urgency(parent *Parent, child Child) float64 {
	if child.Visits == 0 {
		return math.Inf(1)
	}
	return child.Mean + float64(parent.C*math.Sqrt(parent.LogVisits()/child.Visits))
}
