// Package connect4 offers Connect 4 as a [games.Game], and its exact solver.
package connect4

import (
	"darkchess/games"
	"darkchess/games/connect4/internal/rules"
	"darkchess/games/connect4/internal/solver"
)

// Game describes Connect 4. A move is a column from 1 to 7, and a position its moves, as in "4453".
func Game() *games.Game { return rules.Game() }

// Solver keeps what it learns, in 64 MB, from one position to the next.
type Solver struct{ search *solver.Solver }

// NewSolver returns one that knows nothing yet.
func NewSolver() *Solver { return &Solver{solver.New()} }

// Outcome returns 1, 0 or -1 if the side to move wins, draws or loses with perfect play.
// The state must be one of [Game]'s. With very few stones this takes minutes.
func (s *Solver) Outcome(state games.State) int {
	return s.search.Outcome(state.(*rules.State).Position())
}
