package solver

import (
	"iter"
	"slices"

	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// threat is a four or a three: the attacker takes its gain square, and the defender all its cost squares at once.
type threat struct {
	gain  rules.Square
	costs []rules.Square
}

// sequence is a node of a dependency tree, or several such nodes combined.
type sequence struct {
	threats []*threat
	// ends holds each node's gain square. The next threat must depend on all of them.
	ends []rules.Square
	// taken holds every gain and cost square.
	taken shape.Set
}

func (q *sequence) add(t *threat) {
	q.threats = append(slices.Clip(q.threats), t)
	q.taken.Add(t.gain)
	for _, cost := range t.costs {
		q.taken.Add(cost)
	}
}

// threatSpace follows only the attacker's threats, and keeps independent ones apart.
type threatSpace struct {
	*Solver
	sequences []sequence
	seen      map[uint64]bool
}

// candidates yields the gain squares of each sequence that ends in a double threat, the
// shorter ones first. It ignores the defender's own threats, so a candidate may be refuted.
func (s *Solver) candidates(mostSequences int) iter.Seq[[]rules.Square] {
	return func(yield func(gains []rules.Square) bool) {
		t := threatSpace{s, []sequence{{}}, map[uint64]bool{}}
		for next, combined := 0, 1; next < len(t.sequences) && next < mostSequences && s.spend(); {
			if gains := t.extend(t.sequences[next]); gains != nil && !yield(gains) {
				return
			}
			if next++; next == len(t.sequences) {
				t.combineFrom(combined, mostSequences)
				combined = next
			}
		}
	}
}

func (t *threatSpace) place(q sequence) {
	for _, threat := range q.threats {
		t.board.Place(t.attacker, threat.gain)
		for _, cost := range threat.costs {
			t.board.Place(t.defender, cost)
		}
	}
}

// extend adds the threats that depend on a sequence's ends. If one of them cannot be
// answered, it returns all gain squares up to that one.
func (t *threatSpace) extend(q sequence) (gains []rules.Square) {
	defer t.board.UndoTo(len(t.board.Stones()))
	t.place(q)
	key := t.board.Key()
	for _, end := range q.ends {
		key += shape.StoneKey(t.attacker, end)
	}
	if t.seen[key] {
		return nil
	}
	t.seen[key] = true
	for gain := range t.board.ClosedThrees(t.attacker).All() {
		shapes := t.board.Shapes(t.attacker, gain)
		for direction := 0; direction < shape.Directions && shapes.Count(shape.Three) > 0; direction++ {
			costs, depends := t.dependentThreat(q, gain, direction)
			if !depends {
				continue
			}
			longer := sequence{threats: q.threats, ends: []rules.Square{gain}, taken: q.taken}
			longer.add(&threat{gain, costs})
			if shapes.In(direction) >= shape.StraightFour {
				for _, threat := range longer.threats {
					gains = append(gains, threat.gain)
				}
				return gains
			}
			t.sequences = append(t.sequences, longer)
		}
	}
	return nil
}

// dependentThreat reports whether gain makes a threat whose rest squares hold every end of q.
func (t *threatSpace) dependentThreat(q sequence, gain rules.Square, direction int) (costs []rules.Square, depends bool) {
	if t.board.Shapes(t.attacker, gain).In(direction) < shape.Three {
		return nil, false
	}
	squares, rests := t.board.Threat(t.attacker, gain, direction)
	if slices.ContainsFunc(q.ends, func(end rules.Square) bool { return !rests.Has(end) }) {
		return nil, false
	}
	return slices.Collect(squares.All()), true
}

// combineFrom joins each sequence from an index on with each earlier one.
func (t *threatSpace) combineFrom(first, mostSequences int) {
	for i, known := first, len(t.sequences); i < known && len(t.sequences) < mostSequences; i++ {
		for j := 1; j < i; j++ {
			if both, fits := combine(&t.sequences[i], &t.sequences[j]); fits {
				t.sequences = append(t.sequences, both)
			}
		}
	}
}

// combine joins two sequences whose ends share a line, unless they conflict or one holds the other's end.
func combine(a, b *sequence) (both sequence, fits bool) {
	const mostEnds = 3
	direction, aligned := shape.Aligned(a.ends[0], b.ends[0])
	if !aligned || len(a.ends)+len(b.ends) > mostEnds || slices.ContainsFunc(a.ends, b.taken.Has) || slices.ContainsFunc(b.ends, a.taken.Has) {
		return both, false
	}
	both = sequence{threats: a.threats, ends: slices.Concat(a.ends, b.ends), taken: a.taken}
	for _, end := range both.ends[1:] {
		if d, aligned := shape.Aligned(a.ends[0], end); !aligned || d != direction {
			return both, false
		}
	}
	for _, threat := range b.threats {
		if slices.Contains(a.threats, threat) {
			continue
		}
		if a.taken.Has(threat.gain) || slices.ContainsFunc(threat.costs, a.taken.Has) {
			return both, false
		}
		both.add(threat)
	}
	return both, true
}

// winByThreatSpace checks some candidates, and returns the proof of the first that holds, or nil.
// The check is a proof-number search in which the attacker may take only the candidate's
// gain squares, or win by fours, while the defender has every reply and its own fours.
func (s *Solver) winByThreatSpace(mostSequences, mostCandidates int) *node {
	const checkNodes = 400
	for gains := range s.candidates(mostSequences) {
		var allowed shape.Set
		for _, gain := range gains {
			allowed.Add(gain)
		}
		if checked := s.prove(&allowed, checkNodes, plan.Plan{}); checked.proof == 0 {
			return checked
		}
		if mostCandidates--; mostCandidates == 0 {
			break
		}
	}
	return nil
}
