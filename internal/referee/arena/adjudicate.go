package arena

import "fmt"

// DefaultAdjudication is the usual [Limits.Adjudicate]. A higher one misjudges fewer games, and saves less time.
const DefaultAdjudication = 0.65

// adjudicationPlies is for how many plies in a row the engines must agree.
const adjudicationPlies = 6

func (l Limits) checkAdjudication(v Variant) error {
	switch traits := v.Traits(); {
	case l.Adjudicate == 0:
	case !traits.adjudicable:
		return fmt.Errorf("games of %s cannot be adjudicated, since its engines' values have no common scale", traits.Name)
	case !(l.Adjudicate > 0 && l.Adjudicate <= 1):
		return fmt.Errorf("cannot adjudicate at a value of %v: want more than 0, and at most 1", l.Adjudicate)
	}
	return nil
}

// adjudicator ends a game that both engines call hopeless. It asks them and not the
// bundled evaluation, so that no engine is judged by its rival's opinion.
type adjudicator struct {
	threshold float64
	// The engines have agreed on leader for the last plies.
	leader Side
	plies  int
}

// hear takes a ply's value for its mover, and returns the winner if there is one now.
func (a *adjudicator) hear(mover Side, value float64) Side {
	leader := Nobody
	switch {
	case value >= a.threshold:
		leader = mover
	case value <= -a.threshold:
		leader = mover.Other()
	}
	if leader != a.leader {
		a.leader, a.plies = leader, 0
	}
	if a.plies++; a.plies < adjudicationPlies {
		return Nobody
	}
	return leader
}
