package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// UCT descends into the child with the best mean + C * sqrt(ln N / n), where N
// counts the parent's visits and n the child's (Kocsis and Szepesvári, 2006).
// When it is off, the best mean alone decides.
type UCT struct {
	On bool
	C  float64
	// Tuned scales the bonus by the child's own deviation, as UCB1-Tuned does.
	Tuned bool
	// Relative measures C, [Prior] and [Config.Caution] in deviations of
	// the parent's playouts. Where a game is all but decided, moves differ by
	// little, and a fixed C would spread the visits evenly over them.
	Relative bool
}

// selectChild returns the most urgent of the admitted children.
func (s *Search[M]) selectChild(parent *node[M]) *node[M] {
	logVisits, unit := repeatable.Log(parent.visits), s.explorationScale(parent)
	children := s.tree.admitted(parent)
	var best *node[M]
	bestUrgency := math.Inf(-1)
	for i := range children {
		child := &children[i]
		if child.pruned {
			continue
		}
		urgency := s.withMinimax(child, s.config.RAVE.blend(&child.tally, child.amaf))
		if !child.proven {
			urgency += float64(unit * (s.config.UCT.bonus(&child.tally, logVisits) + s.bias(child, i)))
		}
		if best == nil || urgency > bestUrgency {
			best, bestUrgency = child, urgency
		}
	}
	return best
}

// leastDeviation keeps some exploration where all playouts agree.
const leastDeviation = 0.005

func (s *Search[M]) explorationScale(parent *node[M]) float64 {
	if !s.config.UCT.Relative || parent.visits == 0 {
		return 1
	}
	return leastDeviation + math.Sqrt(parent.variance())
}

func (u *UCT) bonus(child *tally, logParentVisits float64) float64 {
	if !u.On {
		return 0
	}
	uncertainty := logParentVisits / child.visits
	if u.Tuned {
		// Values in [-1, 1] have a variance of at most 1.
		uncertainty *= min(1, child.variance()+math.Sqrt(2*uncertainty))
	}
	return float64(u.C * math.Sqrt(uncertainty))
}
