// Package opponent tells from an opponent's moves whether it is weak in the way of flat sampling.
// Playing for mistakes costs points against good play, so each move is evidence in a sequential test.
package opponent

import (
	"slices"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/hope"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
	"darkchess/internal/base/prng"
	"darkchess/internal/protocol"
)

// Model holds the odds that the opponent is weak.
type Model struct {
	Odds float64
	hope hope.Hope
	// It judges moves by a search and playouts of its own, with no endgame tables.
	state  *gamestate.State
	search *negascout.Search
	runner *playout.Runner
}

// New returns a model that [Model.NewGame] must be called on. It shares the evaluator, so it must run on that one's goroutine.
func New(evaluator *eval.Evaluator, hope hope.Hope) *Model {
	state := gamestate.New(evaluator, nil)
	return &Model{hope: hope, state: state, search: negascout.New(state, negascout.Short())}
}

// NewGame starts the test again from some odds.
func (m *Model) NewGame(odds float64, source prng.Source) {
	m.Odds, m.runner = odds, playout.NewRunner(source)
	m.search.Clear()
}

const (
	// ActingOdds are enough to act on, and desperateOdds in a game that good play has all but
	// won, where there is little to risk. Past settledOdds, either way, the test ends.
	ActingOdds, desperateOdds, settledOdds = 4, 0.1, 500
	// desperateScore is about a tenth of a point.
	desperateScore = -negascout.MaxScore * 4 / 5

	// watchShare is the part of a ply that goes to judging the opponent's last move.
	watchShare = 0.1
	// With less than leastWork, in playouts, flat sampling's choice is mere noise. With
	// mostWork it is predicted about as well as the baseline would repeat its own.
	leastWork, mostWork = 4000, 200_000
	// LeastPly is the smallest budget, in playouts, that leaves room for the test.
	LeastPly = 2 * leastWork
)

// IsWeak reports whether the odds are enough to act on.
func (m *Model) IsWeak() bool { return m.Odds >= ActingOdds }

// grade is what a move says about its player.
type grade struct {
	quality quality
	// predicted is set if flat sampling was likely to choose it.
	predicted bool
}

type quality uint8

const (
	bestMove quality = iota
	fairMove
	blunder
)

// evidence is how much more often the baseline makes a move of each grade than
// the agent does, rounded from a count of 600 early moves of each.
var evidence = map[grade]float64{
	{bestMove, true}: 0.9, {bestMove, false}: 0.3,
	{fairMove, true}: 4, {fairMove, false}: 0.85,
	{blunder, true}: 8, {blunder, false}: 1,
}

// Watch weighs a face-up game's last move, within a share of the next ply's budget. It
// returns whether to play for mistakes, and the work that it spent, in playouts.
func (m *Model) Watch(game *cdc.Game, goal negascout.Goal, budget protocol.Budget) (weak bool, spent int) {
	ply := budget.Work()
	if m.Odds >= settledOdds || m.Odds <= 1.0/settledOdds || ply < LeastPly {
		return m.IsWeak(), 0
	}
	// A board may have been set up by flips, which say nothing of the opponent.
	if game.Len() > 0 && !game.Ply(game.Len()-1).Move.IsFlip() {
		work := min(max(int(watchShare*float64(ply)), leastWork), mostWork)
		deadline := time.Now().Add(time.Duration(min(2*work, ply/2)) * protocol.PlayoutTime) // for a machine that is slow
		m.Odds *= evidence[m.gradeLastMove(game, work, func() bool { return budget.Count() == 0 && time.Until(deadline) <= 0 })]
		spent = work/2 + m.search.Nodes()/negascout.NodesPerPlayout
	}
	m.state.Begin(game)
	m.search.Begin(goal)
	return m.IsWeak() || m.Odds >= desperateOdds && m.search.Score(0) < desperateScore, spent
}

// gradeLastMove judges a face-up game's last move, by a search and by flat sampling.
func (m *Model) gradeLastMove(game *cdc.Game, work int, isLate func() bool) grade {
	const blunderLoss, likely = 0.05, 0.2
	state, search := m.state, m.search
	before, played := game.Clone(), game.Ply(game.Len()-1).Move
	before.Undo()
	state.Begin(before)
	// With hope, moves differ in score even where the opponent is far ahead.
	search.Begin(negascout.Goal{Side: game.Position().Turn(), DrawPoints: cdc.DrawPoints, Hope: m.hope})
	best := search.Choose(negascout.Limits{Interruptible: true, Enough: func(nodes int) bool { return nodes >= work*3/10*negascout.NodesPerPlayout || isLate() }})

	// Half of the work buys more playouts than that, since these are of the fastest kind.
	moves := state.AppendMoves(nil)
	chances := flatmc.Predict(m.runner, before, moves, work*3/4, isLate)
	found := grade{quality: bestMove, predicted: chances[slices.Index(moves, played)] >= likely}
	if played == best.Move {
		return found
	}
	own := search.Choose(negascout.Limits{Depth: max(1, best.Depth), Moves: []cdc.Move{played}, Interruptible: true, Enough: func(int) bool { return isLate() }})
	if found.quality = fairMove; !isLate() && (best.Score-own.Score).Value() >= blunderLoss {
		found.quality = blunder
	}
	return found
}
