package mcts

import "math"

// UCB1Tuned is [UCB1] with less of a bonus for a child whose values vary little (Auer et al., 2002).
type UCB1Tuned struct{}

// Urgency implements [Selection].
func (UCB1Tuned) Urgency(parent *Parent, child Child) float64 {
	if child.Visits == 0 {
		return math.Inf(1)
	}
	neglect := parent.LogVisits() / child.Visits
	variance := min(1, child.Variance()+math.Sqrt(2*neglect)) // values from -1 to 1 have no more than 1
	return child.Mean + float64(parent.C*math.Sqrt(neglect*variance))
}
