package mcts

// RAVE blends a child's mean with its all-moves-as-first (AMAF) mean: that of
// the playouts through the parent in which the same side played the same move
// at any later time (Gelly and Silver, 2007). With n real and r AMAF visits,
// the AMAF mean weighs r / (r + n + r*n/K).
type RAVE struct {
	On bool
	// K is about the number of real visits at which both means weigh the same.
	K float64
	// Horizon is how many plies of a playout count. Later ones are made by
	// other pieces in other positions, and are mostly noise.
	Horizon int
}

type amafTally struct{ visits, sum float64 }

func (r *RAVE) horizon() int {
	if !r.On {
		return 0
	}
	return r.Horizon
}

// blend returns the value that UCT takes for a visited child.
func (r *RAVE) blend(child *tally, amaf amafTally) float64 {
	if !r.On || r.K <= 0 {
		return child.mean()
	}
	// The weighted mean, multiplied out so that it takes one division.
	trust := r.K + amaf.visits
	return (float64(child.sum*trust) + float64(amaf.sum*r.K)) / (float64(child.visits*trust) + float64(amaf.visits*r.K))
}

// updateAMAF credits the children along the path with the playouts in which
// their moves were played. Values in the table are those of the leaf's mover.
func (s *Search[M]) updateAMAF(total tally, playouts []Playout[M]) {
	for _, playout := range playouts {
		s.amaf.addPlayout(playout)
	}
	side, sign := 1, -1.0
	for depth := len(s.path) - 2; depth >= 0; depth-- {
		if s.path[depth+1].isOutcome {
			continue
		}
		// Every playout of the batch followed the path.
		s.amaf.entry(side, s.path[depth+1].move).amafTally = amafTally{total.visits, total.sum}
		children, entries := s.tree.children(s.path[depth]), s.amaf.entries[side]
		for i := range children {
			played := &entries[children[i].move]
			children[i].amaf.visits += played.visits
			children[i].amaf.sum += float64(sign * played.sum)
		}
		side, sign = 1-side, -sign
	}
	s.amaf.clear()
}

// amafTable gathers one batch's playouts by side and move.
type amafTable[M Move] struct {
	entries [2][]amafEntry // side 0 moves at the leaf
	used    []*amafEntry
	serial  uint64 // of the playout being added
}

type amafEntry struct {
	amafTally
	serial uint64 // of the last playout that counted, since each counts once
}

func (t *amafTable[M]) size(moveSpace int) {
	if len(t.entries[0]) != moveSpace {
		t.entries = [2][]amafEntry{make([]amafEntry, moveSpace), make([]amafEntry, moveSpace)}
	}
}

// entry returns an entry that the caller is about to fill.
func (t *amafTable[M]) entry(side int, move M) *amafEntry {
	entry := &t.entries[side][move]
	t.used = append(t.used, entry)
	return entry
}

func (t *amafTable[M]) addPlayout(playout Playout[M]) {
	t.serial++
	for ply, move := range playout.Moves {
		if entry := t.entry(ply&1, move); entry.serial != t.serial {
			entry.serial = t.serial
			entry.visits++
			entry.sum += playout.Value
		}
	}
}

func (t *amafTable[M]) clear() {
	for _, entry := range t.used {
		entry.amafTally = amafTally{}
	}
	t.used = t.used[:0]
}
