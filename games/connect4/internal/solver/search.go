package solver

import "darkchess/games/connect4/internal/rules"

const (
	// With more stones than these, a lookup for a position, or for each of its moves,
	// saves less than its cache miss costs.
	tableStones  = 35
	glanceStones = 28
	// pollNodes is how often a search asks whether to stop.
	pollNodes = 1024
)

// safeMoves returns the moves after which the other side, with these threats, cannot win at once.
func safeMoves(p rules.Position, threats rules.Set) rules.Set {
	moves := p.Playable()
	if forced := moves & threats; forced&(forced-1) != 0 {
		return 0
	} else if forced != 0 {
		moves = forced
	}
	return moves &^ (threats >> 1)
}

// search returns a lower bound of the score if that is at least goal, and else an upper
// bound. The side to move cannot win at once; threats are the other side's.
func (s *Solver) search(p rules.Position, threats rules.Set, stones, goal int) int {
	if s.nodes++; s.nodes%pollNodes == 0 && s.enough != nil && s.enough(s.nodes) {
		s.stopped = true
	}
	if stones == rules.Cells {
		return 0
	}
	safe := safeMoves(p, threats)
	if safe == 0 {
		return -winNow(stones + 1)
	}
	if low := -winNow(stones + 3); low >= goal {
		return low
	}
	if high := winNow(stones + 2); high < goal {
		return high
	}
	if goal >= 0 {
		if high := boundByFollowUp(p, threats, stones); high < goal {
			return high
		}
	}
	if safe&(safe-1) == 0 {
		return -s.search(p.After(safe), (p.Own|safe).Completions()&^(p.All|safe), stones+1, 1-goal)
	}
	return s.branch(p, safe, stones, goal)
}

// branch searches a position that has several safe moves.
func (s *Solver) branch(p rules.Position, safe rules.Set, stones, goal int) int {
	known := unknown
	if stones <= tableStones {
		if known = s.table.find(p); known.low() >= goal {
			return known.low()
		} else if known.high() < goal {
			return known.high()
		}
	}
	var list moveList
	list.fill(p, safe, p.Own.Completions()&^p.All)
	moves := list.sorted()
	if score := s.glance(p, moves, stones, goal); score >= goal {
		return score
	}
	best, before := -rules.Cells, s.nodes
	for i := 0; i < len(moves) && best < goal; i++ {
		best = max(best, -s.search(p.After(moves[i].cell), moves[i].threats, stones+1, 1-goal))
		if s.stopped {
			return 0
		}
	}
	if stones <= tableStones {
		low, high := known.low(), best
		if best >= goal {
			low, high = best, known.high()
		}
		s.table.store(p, low, high, s.nodes-before)
	}
	return best
}

// glance returns the score that some move is known to reach without a search. The
// table's entries are read side by side, which also has them cached for the search.
func (s *Solver) glance(p rules.Position, moves []move, stones, goal int) int {
	best := -rules.Cells
	for i := 0; i < len(moves) && stones < glanceStones; i++ {
		best = max(best, -s.table.find(p.After(moves[i].cell)).high())
	}
	for i := 0; i < len(moves) && best < goal && goal <= 1; i++ {
		best = max(best, -boundByFollowUp(p.After(moves[i].cell), moves[i].threats, stones+1))
	}
	return best
}
