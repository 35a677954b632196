// Package uniform is MCTS with random playouts. It knows only a game's
// rules, and so plays every side game.
package uniform

import (
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/mcts"
)

// State is a game in progress: see [mcts.Game]. It may be [mcts.Chancy], and may choose the moves of its playouts.
type State[M mcts.Move, R Result] interface {
	AppendMoves(moves []M) []M
	Play(move M)
	Undo()
	Promise(move M) float64
	Result() R
}

// Result is how a game stands for the side to move.
type Result interface {
	Outcome() (value float64, over bool)
}

// Search chooses moves.
type Search[M mcts.Move, R Result] struct {
	tree   *mcts.Search[M]
	random *prng.Stream
}

// New returns a search, and sets the variables of any [Own] parameters.
func New[M mcts.Move, R Result](settings Settings, seed uint64) *Search[M, R] {
	settings.setOwnVariables()
	settings.Search.Memory = int64(settings.MemoryMB) << 20
	source, _ := prng.New(settings.Generator, seed) // its parameter has checked the name
	random := prng.NewStream(source)
	return &Search[M, R]{mcts.New[M](settings.Search, random), random}
}

// Run searches, with a new tree, a game that is not over and awaits no chance.
func (s *Search[M, R]) Run(state State[M, R], moveSpace int, budget protocol.Budget) mcts.Result[M] {
	s.tree.Reset(s.random)
	limits := mcts.Limits{Iterations: budget.Iterations}
	if budget.Iterations == 0 {
		limits.Enough = budget.Start(1)
	}
	result, _ := s.tree.RunWithin(limits, newGame(state, moveSpace, s.random))
	return result
}

// Root leads into the last run's tree.
func (s *Search[M, R]) Root() mcts.Node[M] { return s.tree.Root() }
