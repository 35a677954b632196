// Package uniform is MCTS with uniformly random playouts. It knows only a game's
// rules, and so plays every side game.
package uniform

import (
	"slices"

	"darkchess/internal/base/param"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
	"darkchess/internal/protocol/engine"
	"darkchess/mcts"
)

// Settings are the parameters of [Search].
type Settings struct {
	Search   mcts.Config
	MemoryMB int
}

// DefaultSettings suit all three side games, and are tuned for none.
func DefaultSettings() Settings {
	search := mcts.DefaultConfig()
	search.Caution, search.Batch, search.UCT.Selection = 2, 1, mcts.UCB1{}
	search.Transpositions.On = false // the games give no keys, so the tree can have all the memory
	return Settings{Search: search, MemoryMB: 256}
}

// Params declares the parameters, bound to the fields of s.
func (s *Settings) Params() param.List { return engine.TreeParams(&s.Search, &s.MemoryMB) }

// State is a game in progress: see [mcts.Game].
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

// New returns a search.
func New[M mcts.Move, R Result](settings Settings, seed uint64) *Search[M, R] {
	settings.Search.Memory = int64(settings.MemoryMB) << 20
	random := prng.Seeded(seed)
	return &Search[M, R]{mcts.New[M](settings.Search, random), random}
}

// Run searches a game that is not over, with a new tree.
func (s *Search[M, R]) Run(state State[M, R], moveSpace int, budget protocol.Budget) mcts.Result[M] {
	s.tree.Reset(s.random)
	limits := mcts.Limits{Iterations: budget.Iterations}
	if budget.Iterations == 0 {
		limits.Enough = budget.Start(1)
	}
	result, _ := s.tree.RunWithin(limits, &game[M, R]{State: state, moveSpace: moveSpace, random: s.random})
	return result
}

// Root leads into the last run's tree.
func (s *Search[M, R]) Root() mcts.Node[M] { return s.tree.Root() }

// game makes a [State] an [mcts.Game].
type game[M mcts.Move, R Result] struct {
	State[M, R]
	moveSpace int
	random    *prng.Stream
	moves     []M
	playouts  []mcts.Playout[M]
}

func (g *game[M, R]) MoveSpace() int                      { return g.moveSpace }
func (g *game[M, R]) Outcome() (value float64, over bool) { return g.Result().Outcome() }

func (g *game[M, R]) Simulate(n, horizon int) []mcts.Playout[M] {
	g.playouts = slices.Grow(g.playouts[:0], n)[:n]
	for i := range g.playouts {
		playout, plies := &g.playouts[i], 0
		playout.Moves = playout.Moves[:0]
		for g.moves = g.AppendMoves(g.moves[:0]); len(g.moves) > 0; g.moves = g.AppendMoves(g.moves[:0]) {
			move := g.moves[g.random.IntN(len(g.moves))]
			if plies++; plies <= horizon {
				playout.Moves = append(playout.Moves, move)
			}
			g.Play(move)
		}
		value, _ := g.Outcome()
		playout.Value = value * float64(1-plies%2*2)
		for range plies {
			g.Undo()
		}
	}
	return g.playouts
}
