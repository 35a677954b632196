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
	// Until, unless zero, is the number of visits past which a node gathers no more, to save time.
	Until int
	// History, with a [Policy], is how much a move's advantage anywhere in the search
	// adds to its logit at a new node: see history.go.
	History float64
}

type amafTally struct{ visits, sum float64 }

// blend returns the value that UCT takes for a visited child.
func (r *RAVE) blend(child *tally, amaf amafTally) float64 {
	if !r.On || r.K <= 0 {
		return child.mean()
	}
	// The weighted mean, multiplied out so that it takes one division.
	trust := r.K + amaf.visits
	return (float64(child.sum*trust) + float64(amaf.sum*r.K)) / (float64(child.visits*trust) + float64(amaf.visits*r.K))
}

// amafHalfWeight is the number of AMAF visits at which their evidence counts half.
const amafHalfWeight = 16

// seenByRAVE returns how much better than its parent a child without visits looks.
func seenByRAVE[M Move](parent, child *node[M]) float64 {
	if child.amaf.visits == 0 {
		return 0
	}
	average := -parent.sum / max(1, parent.visits)
	return (child.amaf.sum - float64(child.amaf.visits*average)) / (child.amaf.visits + amafHalfWeight)
}

// updateAMAF credits the children along the path with the playouts in which
// their moves were played. Values in the table are those of the leaf's mover.
func (w *worker[M]) updateAMAF(total tally, playouts []Playout[M]) {
	for _, playout := range playouts {
		w.amaf.addPlayout(playout)
	}
	side, sign := 1, -1.0
	for depth := len(w.path) - 2; depth >= 0; depth-- {
		played := &w.path[depth+1]
		if played.isOutcome {
			continue
		}
		// Every playout of the batch followed the path.
		w.amaf.entry(side, played.edge.move).amafTally = amafTally{total.visits, total.sum}
		if !w.credit(&w.path[depth], w.amaf.entries[side], sign) {
			break
		}
		side, sign = 1-side, -sign
	}
	w.amaf.clear()
}

// credit adds their moves' entries to a position's children, and reports whether it still gathers any.
func (w *worker[M]) credit(parent *step[M], entries []amafEntry, sign float64) bool {
	parent.lock.acquire()
	defer parent.lock.release()
	if until := w.config.RAVE.Until; until > 0 && parent.position.visits > float64(until) {
		return false
	}
	children := w.tree.children(parent.position)
	for i := range children {
		later := &entries[children[i].move]
		children[i].amaf.visits += later.visits
		children[i].amaf.sum += float64(sign * later.sum)
	}
	return true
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
