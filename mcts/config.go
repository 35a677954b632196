package mcts

import (
	"errors"
	"fmt"
)

// Config holds the search's settings. Its zero value turns every technique off.
// Visits are counted in playouts throughout.
type Config struct {
	UCT         UCT
	RAVE        RAVE
	Pruning     Pruning
	Expansion   Expansion
	Temperature Temperature
	DepthI      DepthI
	Prior       Prior
	Solver      Solver

	Transpositions Transpositions

	// Halving chooses at the root by sequential halving, in place of [UCT]: see halving.go.
	Halving bool
	// Caution is how many times 1/sqrt(visits) a move's value is marked down in
	// the final choice. The most visited move would not do: depth-i search hands
	// out visits by the number of replies. Zero means three.
	Caution float64
	// Batch is the number of playouts from each leaf. Zero means one.
	Batch int
	// Window, unless zero, is how far from its parent's mean a [Judge] must be exact about
	// a new leaf, in its uncertainty. A blunder's value is cut off there, so it drags the parent down less.
	Window float64
	// Burst, unless zero, is the share of a move's visits that it gets at once: see burst.go.
	Burst float64
	// Memory bounds the tree, in bytes. Zero means 64 MB. The root's children always fit.
	Memory int64
	// Shared makes a tree that threads can share: see [Search.RunWithin].
	Shared bool
}

// DefaultConfig returns settings that suit a game with random playouts and nothing
// else. The techniques that are off have their numbers, so a switch is enough to try one.
func DefaultConfig() Config {
	return Config{
		UCT:            UCT{On: true, C: 1},
		RAVE:           RAVE{K: 100, Horizon: 50},
		Pruning:        Pruning{R: 2, MinVisits: 100, MaxSigma: 0.2},
		Expansion:      Expansion{On: true, Visits: 1, First: 2, Growth: 0.5},
		Temperature:    Temperature{On: true, Start: 0.02, Cooling: 500},
		DepthI:         DepthI{Depth: 1},
		Prior:          Prior{Weight: 1},
		Solver:         Solver{On: true},
		Transpositions: Transpositions{On: true},
	}
}

// Check names each technique that is on, but whose numbers undo it or the search.
// [New] takes any settings, since an experiment may want just those.
func (c Config) Check() error {
	var faults []error
	need := func(on, holds bool, want, otherwise string) {
		if on && !holds {
			faults = append(faults, fmt.Errorf("mcts: %s, or %s", want, otherwise))
		}
	}
	need(c.UCT.On, c.UCT.C > 0, "UCT.C must be positive", "nothing is explored")
	need(c.RAVE.On, c.RAVE.K > 0, "RAVE.K must be positive", "RAVE has no weight")
	need(c.Pruning.On, c.Pruning.R > 0 && c.Pruning.MinVisits > 1, "Pruning.R must be positive and MinVisits above 1", "all but one child are dropped")
	need(c.Pruning.On, c.Pruning.MaxSigma > 0, "Pruning.MaxSigma must be positive", "only children whose playouts all agree are compared")
	need(c.Expansion.On, c.Expansion.Growth > 0, "Expansion.Growth must be positive", "only the first children are ever searched")
	need(c.Temperature.On, c.Temperature.Start >= 0, "Temperature.Start cannot be negative", "it counts as zero")
	need(c.DepthI.On, c.DepthI.Depth > 0, "DepthI.Depth must be positive", "nothing is enumerated")
	need(c.Prior.On, c.Prior.Weight > 0, "Prior.Weight must be positive", "the prior has no weight")
	return errors.Join(faults...)
}
