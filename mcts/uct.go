package mcts

import (
	"math"

	"darkchess/internal/base/repeatable"
)

// UCT treats each node as a bandit, and descends into the child that a rule finds most
// urgent (Kocsis and Szepesvári, 2006). When it is off, C counts as zero: the best mean decides.
type UCT struct {
	On bool
	// C is the exploration constant.
	C float64
	// Selection is the rule. Nil means [PUCT] for a game with a [Policy], and [UCB1] for any other.
	Selection Selection
	// Relative measures C and [Config.Caution] in deviations of the parent's playouts. Where
	// a game is all but decided, moves differ by little, and a fixed C would spread the visits evenly over
	// them. With a [Judge] the unit is its uncertainty, since values that agree can still all be wrong.
	Relative bool
	// Spread, from 0 to 1, is the share of that unit which follows the deviation of the
	// parent's values after all, so that a sharp position is searched wider than a calm one.
	Spread float64
}

// Selection is a rule for sharing a node's visits among its children. All threads ask one value, so it should keep no state.
type Selection interface {
	// Urgency is usually the child's mean plus a bonus for exploring. The highest is visited.
	// The next move in line to be searched is asked about too, with no visits.
	Urgency(parent *Parent, child Child) float64
}

// Parent is the position at which a [Selection] chooses.
type Parent struct {
	// Visits is at least 1, and SqrtVisits is its square root.
	Visits, SqrtVisits float64
	// C is [UCT.C], in this position's unit.
	C float64
	// Random belongs to the thread that asks.
	Random Random

	logVisits float64
}

// LogVisits returns the natural logarithm of Visits, which it computes only once.
func (p *Parent) LogVisits() float64 {
	if p.logVisits == 0 {
		p.logVisits = repeatable.Log(p.Visits)
	}
	return p.logVisits
}

// Child is a move as a [Selection] sees it.
type Child struct {
	// Mean is the mover's, from -1 to 1, blended with [RAVE]'s. With no visits it is a guess.
	Mean, Visits float64
	// Prior is the move's chance by the [Policy]. Without one, all moves have the same.
	Prior float64

	values *tally
}

// Variance returns that of the values of the move's visits, of which it must have some.
func (c Child) Variance() float64 { return c.values.variance() }

// mostUrgent returns the child that the rule prefers, which may be the next one that waits.
func (w *worker[M]) mostUrgent(n *node[M]) *node[M] {
	unit, waiting := w.explorationUnit(n), math.Inf(-1)
	w.describe(&w.parent, n, unit, w.random)
	if w.mayWiden(n) {
		next := w.nextWaiting(n)
		waiting = w.selection.Urgency(&w.parent, Child{Mean: w.firstPlayValue(n, next, unit), Prior: float64(next.prior)})
		if math.IsInf(waiting, 1) {
			return w.widen(n)
		}
	}
	w.prune(n)
	var best *node[M]
	highest, children := 0.0, w.tree.searched(n)
	for i := range children {
		if child := &children[i]; child.role != pruned {
			if urgency := w.urgency(&w.parent, child); best == nil || urgency > highest {
				best, highest = child, urgency
			}
		}
	}
	if waiting > highest {
		return w.widen(n)
	}
	return best
}

func (w *worker[M]) describe(parent *Parent, n *node[M], unit float64, random Random) {
	visits := max(1, n.visits)
	if *parent = (Parent{Visits: visits, SqrtVisits: math.Sqrt(visits), Random: random}); w.config.UCT.On {
		parent.C = w.config.UCT.C * unit
	}
}

func (w *worker[M]) urgency(parent *Parent, child *node[M]) float64 {
	if child.proven {
		return float64(child.exact)
	}
	return w.selection.Urgency(parent, Child{w.config.RAVE.blend(&child.tally, child.amaf), child.visits, float64(child.prior), &child.tally})
}

// explorationUnit returns what C is measured in at a node.
func (w *worker[M]) explorationUnit(n *node[M]) float64 {
	const leastDeviation = 0.005 // keeps some exploration where all playouts agree
	switch {
	case w.config.UCT.Relative && n.uncertainty > 0:
		return w.config.UCT.unit(n.uncertainty.value(), &n.tally)
	case !w.config.UCT.Relative || n.visits == 0:
		return 1
	}
	return leastDeviation + math.Sqrt(n.variance())
}

// unit blends a judge's uncertainty with the deviation of the values below a node.
func (u *UCT) unit(uncertainty float64, values *tally) float64 {
	const (
		deviations  = 4 // make one uncertainty: a judge's values agree far better than results would
		priorVisits = 4 // the uncertainty stands in for the deviation until there are more
	)
	if u.Spread == 0 || values.visits == 0 {
		return uncertainty
	}
	squares := float64(deviations*deviations*values.variance()*values.visits) + float64(priorVisits*uncertainty*uncertainty)
	return uncertainty + float64(u.Spread*(math.Sqrt(squares/(values.visits+priorVisits))-uncertainty))
}
