package player

import (
	"slices"
	"time"

	"darkchess/cdc"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/ai/negascout"
)

// opponentModel holds the odds that the opponent is weak in the way of flat
// sampling. Hope costs points against good play, so each of its moves is
// evidence in a sequential test.
type opponentModel struct{ odds float64 }

const (
	// actingOdds are enough to act on, and desperateOdds in a game that good play has all but
	// won, where hope can cost little. Past settledOdds, either way, the test ends.
	actingOdds, desperateOdds, settledOdds = 4, 0.1, 500
	// desperateScore is about a tenth of a point.
	desperateScore = -negascout.MaxScore * 4 / 5

	// watchShare is the part of a ply that goes to judging the opponent's last move.
	watchShare = 0.1
	// With less than leastWork, in playouts, flat sampling's choice is mere noise. With
	// mostWork it is predicted about as well as the baseline would repeat its own.
	leastWork, mostWork = 4000, 200_000
)

func (m *opponentModel) isWeak() bool { return m.odds >= actingOdds }

func (m *opponentModel) isSettled() bool { return m.odds >= settledOdds || m.odds <= 1.0/settledOdds }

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

// watchOpponent weighs the game's last move, within a share of the ply's limit. It
// returns whether to hope, and the work spent, in playouts.
func (p *Player) watchOpponent(game *cdc.Game, limit time.Duration) (hopeful bool, spent int) {
	budget := int(limit / playoutTime)
	if p.opponent.isSettled() || budget < 2*leastWork || isForced(game) {
		return p.opponent.isWeak(), 0
	}
	// A board may have been set up by flips, which say nothing of the opponent.
	if game.Len() > 0 && !game.Ply(game.Len()-1).Move.IsFlip() {
		work := min(max(int(watchShare*float64(budget)), leastWork), mostWork)
		deadline := time.Now().Add(min(2*time.Duration(work)*playoutTime, limit/2)) // for a machine that is slow
		p.opponent.odds *= evidence[p.gradeLastMove(game, work, func() bool { return p.options.Budget.Playouts == 0 && time.Until(deadline) <= 0 })]
		spent = work/2 + p.guided.tactics.Nodes()/nodesPerPlayout
	}
	return p.opponent.isWeak() || p.opponent.odds >= desperateOdds && p.isDesperate(game), spent
}

func (p *Player) isDesperate(game *cdc.Game) bool {
	p.guided.state.Begin(game)
	p.guided.tactics.Begin(p.goal(game))
	return p.guided.tactics.Score(0) < desperateScore
}

// gradeLastMove judges a face-up game's last move, by a search and by flat sampling.
func (p *Player) gradeLastMove(game *cdc.Game, work int, isLate func() bool) grade {
	const blunderLoss, likely = 0.05, 0.2
	state, search := p.guided.state, p.guided.tactics
	before, played := game.Clone(), game.Ply(game.Len()-1).Move
	before.Undo()
	state.Begin(before)
	// With hope, moves differ in score even where the opponent is far ahead.
	search.Begin(negascout.Goal{Side: game.Position().Turn(), DrawPoints: cdc.DrawPoints, Hope: p.knowledge.hope})
	best := search.Choose(negascout.Limits{Interruptible: true, Enough: func(nodes int) bool { return nodes >= work*3/10*nodesPerPlayout || isLate() }})

	// Half of the work buys more playouts than that, since these are of the fastest kind.
	moves := state.AppendMoves(nil)
	chances := flatmc.Predict(p.treeGame.runner, before, moves, work*3/4, isLate)
	found := grade{quality: bestMove, predicted: chances[slices.Index(moves, played)] >= likely}
	if played == best.Move {
		return found
	}
	own := search.Choose(negascout.Limits{Depth: max(1, best.Depth), Moves: []cdc.Move{played}, Interruptible: true, Enough: func(int) bool { return isLate() }})
	if found.quality = fairMove; !isLate() && valueOf(best.Score-own.Score) >= blunderLoss {
		found.quality = blunder
	}
	return found
}
