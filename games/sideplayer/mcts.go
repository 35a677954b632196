package sideplayer

import (
	"slices"

	"darkchess/games"
	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// Settings are the parameters of [MCTS].
type Settings struct {
	Search   mcts.Config
	MemoryMB int
}

// DefaultSettings suit all three games, and are tuned for none.
func DefaultSettings() Settings {
	return Settings{
		Search: mcts.Config{
			UCT:         mcts.UCT{On: true, C: 1},
			RAVE:        mcts.RAVE{K: 100, Horizon: 50},
			Pruning:     mcts.Pruning{R: 2, MinVisits: 100, MaxSigma: 0.2},
			Expansion:   mcts.Expansion{On: true, Visits: 1, First: 2, Growth: 0.5},
			Temperature: mcts.Temperature{On: true, Start: 0.02, Cooling: 500},
			DepthI:      mcts.DepthI{Depth: 1},
			Prior:       mcts.Prior{Weight: 1},
			Solver:      mcts.Solver{On: true},
			Caution:     2,
			Batch:       1,
		},
		MemoryMB: 256,
	}
}

// Params declares the parameters, bound to the fields of s.
func (s *Settings) Params() param.List { return engine.TreeParams(&s.Search, &s.MemoryMB) }

// MCTS plays any side game by tree search with uniformly random playouts.
type MCTS struct {
	search *mcts.Search[games.Move]
	random *prng.Stream
}

// NewMCTS returns a player.
func NewMCTS(settings Settings, seed uint64) *MCTS {
	settings.Search.Memory = int64(settings.MemoryMB) << 20
	random := prng.Seeded(seed)
	return &MCTS{mcts.New[games.Move](settings.Search, random), random}
}

// Choose searches with a new tree.
func (m *MCTS) Choose(game *games.Game, state games.State, budget protocol.Budget) Choice {
	m.search.Reset(m.random)
	result, _ := m.search.Run(&walk{State: state, moveSpace: game.MoveSpace, random: m.random}, budget.Start(1)) // the game is not over
	best := result.Candidates[0]
	return Choice{Move: best.Move, Value: best.Value, Playouts: result.Playouts}
}

// walk makes a [games.State] an [mcts.Game].
type walk struct {
	games.State
	moveSpace int
	random    *prng.Stream
	moves     []games.Move
	playouts  []mcts.Playout[games.Move]
}

func (w *walk) MoveSpace() int { return w.moveSpace }

func (w *walk) Outcome() (value float64, over bool) {
	result := w.Result()
	return float64(result.Value), result.Over()
}

func (w *walk) Simulate(n, horizon int) []mcts.Playout[games.Move] {
	w.playouts = slices.Grow(w.playouts[:0], n)[:n]
	for i := range w.playouts {
		playout, plies := &w.playouts[i], 0
		playout.Moves = playout.Moves[:0]
		for w.moves = w.AppendMoves(w.moves[:0]); len(w.moves) > 0; w.moves = w.AppendMoves(w.moves[:0]) {
			move := w.moves[w.random.IntN(len(w.moves))]
			if plies++; plies <= horizon {
				playout.Moves = append(playout.Moves, move)
			}
			w.Play(move)
		}
		playout.Value = float64(w.Result().Value * (1 - plies%2*2))
		for range plies {
			w.Undo()
		}
	}
	return w.playouts
}
