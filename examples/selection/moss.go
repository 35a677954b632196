// Package selection shows how another module gives the search a rule of its own.
package selection

import (
	"math"

	"darkchess/mcts"
)

// MOSS is UCB1 with no bonus for a move that has had its fair share of the visits (Audibert and Bubeck, 2009).
type MOSS struct{}

// Urgency implements [mcts.Selection].
func (MOSS) Urgency(parent *mcts.Parent, child mcts.Child) float64 {
	if child.Visits == 0 {
		return math.Inf(1) // a move that waits is tried at once
	}
	fairShare := parent.Visits * child.Prior
	return child.Mean + parent.C*math.Sqrt(max(0, math.Log(fairShare/child.Visits))/child.Visits)
}
