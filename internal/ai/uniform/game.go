package uniform

import (
	"slices"
	"time"

	"darkchess/internal/base/prng"
	"darkchess/mcts"
)

type playoutPolicy[M mcts.Move] interface {
	PlayoutMove(legal []M, random mcts.Random) M
}

// game makes a [State] an [mcts.Game].
type game[M mcts.Move, R Result] struct {
	State[M, R]
	// chancy and policy are the same state, or nil.
	chancy    mcts.Chancy[M]
	policy    playoutPolicy[M]
	moveSpace int
	random    *prng.Stream
	moves     []M
	playouts  []mcts.Playout[M]
}

func newGame[M mcts.Move, R Result](state State[M, R], moveSpace int, random *prng.Stream) mcts.Game[M] {
	g := &game[M, R]{State: state, moveSpace: moveSpace, random: random}
	g.policy, _ = state.(playoutPolicy[M])
	if g.chancy, _ = state.(mcts.Chancy[M]); g.chancy == nil {
		return g
	}
	return struct {
		mcts.Game[M]
		mcts.Chancy[M]
	}{g, g.chancy}
}

func (g *game[M, R]) MoveSpace() int                      { return g.moveSpace }
func (g *game[M, R]) Outcome() (value float64, over bool) { return g.Result().Outcome() }

func (g *game[M, R]) Simulate(n, horizon int) []mcts.Playout[M] {
	g.playouts = slices.Grow(g.playouts[:0], n)[:n]
	for i := range g.playouts {
		playout, plies, outcomes := &g.playouts[i], 0, 0
		playout.Moves = playout.Moves[:0]
		for g.moves = g.AppendMoves(g.moves[:0]); len(g.moves) > 0; g.moves = g.AppendMoves(g.moves[:0]) {
			if g.chancy != nil && g.chancy.AwaitsChance() {
				g.Play(mcts.DrawOutcome(g.chancy, g.moves, g.random))
				outcomes++
				continue
			}
			move := g.playoutMove()
			if plies++; plies <= horizon {
				playout.Moves = append(playout.Moves, move)
			}
			g.Play(move)
		}
		value, _ := g.Outcome()
		playout.Value = value * float64(1-plies%2*2)
		for range plies + outcomes {
			g.Undo()
		}
	}
	return g.playouts
}

func (g *game[M, R]) playoutMove() M {
	if g.policy != nil {
		return g.policy.PlayoutMove(g.moves, g.random)
	}
	return g.moves[g.random.IntN(len(g.moves))]
}

// Rate measures playouts a second for about d, sharing them equally among the starts.
func Rate[M mcts.Move, R Result](source prng.Source, starts []State[M, R], d time.Duration) float64 {
	const batch = 8
	random, playouts, began := prng.NewStream(source), 0, time.Now()
	for {
		for _, start := range starts {
			playouts += len(newGame(start, 0, random).Simulate(batch, 0))
		}
		if elapsed := time.Since(began); elapsed > d {
			return float64(playouts) / elapsed.Seconds()
		}
	}
}
