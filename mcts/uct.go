package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// UCT descends into the child with the best mean + C * sqrt(ln N / n), where N
// counts the parent's visits and n the child's (Kocsis and Szepesvári, 2006).
// With a [Policy], the bonus is C * prior * sqrt(N) / (1 + n), as in PUCT (Rosin, 2011).
// When it is off, the best mean alone decides.
type UCT struct {
	On bool
	C  float64
	// Tuned scales the bonus by the child's own deviation, as UCB1-Tuned does.
	Tuned bool
	// Relative measures C, [Prior] and [Config.Caution] in deviations of
	// the parent's playouts. Where a game is all but decided, moves differ by
	// little, and a fixed C would spread the visits evenly over them. With a [Judge] the
	// unit is its doubt, since values that agree can still all be wrong.
	Relative bool
	// Spread, from 0 to 1, is the share of that unit which follows the deviation of the
	// parent's values after all, so that a sharp position is searched wider than a calm one.
	Spread float64
}

// selectChild returns the most urgent of the admitted children.
func (s *Search[M]) selectChild(parent *node[M], unit float64) (best *node[M], bestUrgency float64) {
	uct, children := &s.config.UCT, s.tree.admitted(parent)
	var logVisits, priorScale float64
	if s.policy != nil {
		priorScale = uct.priorScale(parent.visits)
	} else {
		logVisits = repeatable.Log(parent.visits)
	}
	for i := range children {
		child := &children[i]
		if child.pruned {
			continue
		}
		urgency := s.withMinimax(child, s.config.RAVE.blend(&child.tally, child.amaf))
		switch {
		case child.proven:
		case s.policy != nil:
			urgency += float64(unit * priorBonus(child.prior, child.visits, priorScale))
		default:
			urgency += float64(unit * (uct.bonus(&child.tally, logVisits) + s.bias(child, i)))
		}
		if best == nil || urgency > bestUrgency {
			best, bestUrgency = child, urgency
		}
	}
	return best, bestUrgency
}

// leastDeviation keeps some exploration where all playouts agree.
const leastDeviation = 0.005

// doubtUnit fits a doubt of up to 2, the whole range of values, in 16 bits.
const doubtUnit = 1.0 / (1 << 15)

func (s *Search[M]) explorationScale(parent *node[M]) float64 {
	switch {
	case s.config.UCT.Relative && parent.doubt > 0:
		return s.config.UCT.unit(float64(float64(parent.doubt)*doubtUnit), &parent.tally)
	case !s.config.UCT.Relative || parent.visits == 0:
		return 1
	}
	return leastDeviation + math.Sqrt(parent.variance())
}

// unit blends a judge's doubt with the deviation of the values below a node.
func (u *UCT) unit(doubt float64, values *tally) float64 {
	const (
		deviationsInDoubt = 4 // a judge's values agree far better than results would
		visitsOfDoubt     = 4 // the doubt stands in for the deviation until there are more
	)
	if u.Spread == 0 || values.visits == 0 {
		return doubt
	}
	squares := float64(deviationsInDoubt*deviationsInDoubt*values.variance()*values.visits) + float64(visitsOfDoubt*doubt*doubt)
	return doubt + float64(u.Spread*(math.Sqrt(squares/(values.visits+visitsOfDoubt))-doubt))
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

func (u *UCT) priorScale(parentVisits float64) float64 {
	if !u.On {
		return 0
	}
	return u.C * math.Sqrt(parentVisits)
}

func priorBonus(prior float32, visits, scale float64) float64 {
	return float64(scale*float64(prior)) / (1 + visits)
}
