package mcts

// PUCT explores in proportion to the priors (Rosin, 2011, in AlphaGo's form). With N visits of the
// parent and n of the child, the urgency is mean + C * prior * sqrt(N) / (1 + n). An unlikely move may never be tried.
type PUCT struct{}

// Urgency implements [Selection].
func (PUCT) Urgency(parent *Parent, child Child) float64 {
	return child.Mean + parent.C*parent.SqrtVisits*child.Prior/(1+child.Visits)
}
