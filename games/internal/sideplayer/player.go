// Package sideplayer says what a player of a side game is.
package sideplayer

import (
	"io"

	"darkchess/games"
	"darkchess/internal/ai/uniform"
	"darkchess/internal/base/memory"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
)

// Player chooses moves.
type Player interface {
	// Choose is given a game that is not over, and leaves it as it was.
	Choose(game *games.Game, state games.State, budget protocol.Budget) Choice
}

// Choice is a move, and what is known of it.
type Choice struct {
	Move games.Move
	// Value runs from -1 to 1, for the mover.
	Value float64
	// A search reports the counts that it has.
	Iterations, Playouts, Nodes, Depth int
	// Visits comes from [engine.Visits], under [MCTS.LogVisits].
	Visits string
}

// MCTS is the [Player] of every side game.
type MCTS struct {
	search *uniform.Search[games.Move, games.Result]
	// LogVisits has each choice tell how often each move was visited.
	LogVisits bool
}

// NewMCTS returns a player. It warns on log if the system grants a smaller tree than the settings ask for.
func NewMCTS(settings uniform.Settings, seed uint64, log io.Writer) *MCTS {
	settings.MemoryMB = int(memory.Grantable(int64(settings.MemoryMB)<<20, "the tree", log) >> 20)
	return &MCTS{search: uniform.New[games.Move, games.Result](settings, seed)}
}

// Choose searches with a new tree.
func (m *MCTS) Choose(game *games.Game, state games.State, budget protocol.Budget) Choice {
	result := m.search.Run(state, game.MoveSpace, budget)
	choice := Choice{Move: result.Candidates[0].Move, Value: result.Candidates[0].Value, Iterations: result.Iterations, Playouts: result.Playouts}
	if m.LogVisits {
		choice.Visits = engine.Visits(result.Candidates, state.MoveText)
	}
	return choice
}
