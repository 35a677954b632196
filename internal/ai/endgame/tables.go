package endgame

import (
	"darkchess/cdc"
	"darkchess/internal/chess/bitboard"
	"darkchess/internal/chess/material"
)

// Tables holds the tables that have been solved or loaded so far.
type Tables struct {
	folder string
	warn   func(error)
	// longest is the most plies that a win may need to its next capture.
	longest int

	views   map[material.Set]*view
	ready   map[class]*table
	damaged map[class]bool
	// outgrown marks the classes whose files lack wins that a longer limit allows.
	outgrown map[class]bool
	largest  int

	// The one table under way.
	job      job
	jobClass class
}

// job makes a table in small steps. A step returns nil until the last.
type job interface{ step() (*table, error) }

// New returns no tables yet. Those that [Build] left in folder are loaded in
// place of being solved; an empty name means none. warn hears of damaged files.
func New(folder string, warn func(error)) *Tables {
	t := &Tables{folder: folder, warn: warn, longest: fileLimit, damaged: map[class]bool{}}
	t.Clear()
	return t
}

// Follow has the tables solved for a rule set from now on, and clears those of another
// limit. Under a shorter one than the homework's no file is read. Under a longer
// one a file holds, unless its ending or a smaller one ran into the homework's.
func (t *Tables) Follow(rules cdc.Rules) {
	if rules.QuietLimit() != t.longest {
		t.longest = rules.QuietLimit()
		t.Clear()
	}
}

// Clear forgets every table.
func (t *Tables) Clear() {
	t.dropJob()
	t.views, t.ready, t.outgrown, t.largest = map[material.Set]*view{}, map[class]*table{}, map[class]bool{}, 0
}

// Reader returns the tables that are ready, for another goroutine to probe while these do not change.
func (t *Tables) Reader() *Tables {
	reader := *t
	reader.views = map[material.Set]*view{} // a probe adds to them
	return &reader
}

// Largest returns the most pieces in any table that is ready.
func (t *Tables) Largest() int { return t.largest }

// Probe returns the verdict on a board, if its table is ready. Both sides must
// have a piece.
func (t *Tables) Probe(living material.Set, squares *[cdc.NumSquares]cdc.Piece, occupied uint32, mover cdc.Color) (Verdict, bool) {
	if living.Len() > t.largest {
		return 0, false
	}
	v := t.view(living)
	if v.table == nil {
		return 0, false
	}
	var pieces [cdc.NumPieces]uint32
	for ; occupied != 0; occupied &= occupied - 1 {
		pieces[squares[bitboard.First(occupied)]] |= occupied & -occupied
	}
	return v.lookUp(&pieces, mover), true
}

// Prepare works on the table of an ending of at most [MaxPieces], and on those
// that it needs, until it is ready or stop, which is asked before each step,
// returns true. It reports whether the table is ready. A later call for the
// same ending goes on from there.
func (t *Tables) Prepare(living material.Set, stop func() bool) bool {
	v := t.view(living)
	for v.table == nil {
		if (t.job == nil || t.jobClass != v.class) && !t.begin(v, living, stop) || stop() {
			return false
		}
		if done, err := t.job.step(); err != nil {
			t.ignoreFile(v.class, err)
			t.dropJob()
		} else if done != nil {
			t.finish(done)
		}
	}
	return true
}

// finish takes the job's table, unless it is from a file that turns out not to hold.
func (t *Tables) finish(done *table) {
	if t.longest > fileLimit && done.reaches(fileLimit) {
		t.outgrown[t.jobClass] = true
	}
	if _, loaded := t.job.(*loader); !loaded || !t.outgrown[t.jobClass] {
		t.add(t.jobClass, done)
	}
	t.dropJob()
}

// begin starts the job for a view, unless stop comes first.
func (t *Tables) begin(v *view, living material.Set, stop func() bool) bool {
	var smaller [MaxPieces]*view
	for slot, victim := range v.pieces[:v.class.size] {
		if rest := living.Without(victim); isEnding(rest) {
			if !t.Prepare(rest, stop) {
				return false
			}
			if smaller[slot] = t.view(rest); t.outgrown[smaller[slot].class] {
				t.outgrown[v.class] = true
			}
		}
	}
	if stop() {
		return false
	}
	t.dropJob()
	t.jobClass = v.class
	if t.IsOnDisk(living) {
		loader, err := newLoader(t.folder, v.class)
		if err == nil {
			t.job = loader
			return true
		}
		t.ignoreFile(v.class, err)
	}
	t.job = newSolver(v.casting, smaller, t.longest)
	return true
}

// IsOnDisk reports whether an ending has a file that, as far as is known, is whole and holds.
func (t *Tables) IsOnDisk(living material.Set) bool {
	c := t.view(living).class
	return t.folder != "" && t.longest >= fileLimit && !t.damaged[c] && !t.outgrown[c] && exists(t.folder, c)
}

func (t *Tables) ignoreFile(c class, err error) {
	t.damaged[c] = true
	t.warn(damage(t.folder, c, err))
}

func (t *Tables) dropJob() {
	if loader, isLoader := t.job.(*loader); isLoader {
		loader.close()
	}
	t.job = nil
}

func (t *Tables) add(c class, done *table) {
	t.ready[c], t.largest = done, max(t.largest, int(c.size))
	for _, v := range t.views {
		if v.class == c {
			v.table = done
		}
	}
}

// forget frees a class's table.
func (t *Tables) forget(c class) { t.add(c, nil) }

func (t *Tables) view(living material.Set) *view {
	v := t.views[living]
	if v == nil {
		v = &view{casting: cast(living)}
		v.table = t.ready[v.class]
		t.views[living] = v
	}
	return v
}
