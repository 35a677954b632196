package negascout

// Config holds a search's settings. Its zero value turns every technique off.
type Config struct {
	// Table turns the transposition table on, and TableKB bounds it.
	Table   bool
	TableKB int
	// Premap has the system map all of the table at the start.
	Premap bool
	// Ordering tries killer moves and those with a good history early. The table's
	// move and the captures come first in any case.
	Ordering bool
	// Policy adds the learned policy to that order, and tells Reductions which moves are unlikely.
	Policy bool
	// Quiescence follows captures past the depth.
	Quiescence bool
	// Aspiration expects each depth's score within Window of the last one's,
	// on a scale from -1 to 1.
	Aspiration bool
	Window     float64
	// Star1 narrows the windows of a flip's outcomes, and skips the last ones
	// where they cannot matter.
	Star1 bool
	// Probing first tries to refute a flip with a null window for each outcome.
	Probing bool

	// Reductions turns on all that can change a score: late moves lose depth,
	// losing captures are skipped, a deeper or older entry of the table stands for
	// the exact one, and flips are limited as below.
	Reductions bool
	// FlipCost is the depth that a flip uses up. Below the root, flips are tried
	// only where FlipDepth is left, and elsewhere a pass stands for them.
	FlipCost, FlipDepth int
	// LateSteps, unless zero, is how many moves a null window tries near the horizon, beside the square of the depth.
	LateSteps int
}

// Short returns the settings for many short searches, whose table should stay
// in the processor's cache.
func Short() Config {
	return Config{
		Table: true, TableKB: 2 << 10, Ordering: true, Policy: true, Quiescence: true, Window: 0.03, Star1: true, Probing: true,
		Reductions: true, FlipCost: 3, FlipDepth: 4,
	}
}

// Long returns the settings for playing by this search alone.
func Long() Config {
	c := Short()
	c.TableKB, c.Aspiration = 32<<10, true
	return c
}
