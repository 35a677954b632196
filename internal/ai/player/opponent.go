package player

import (
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/negascout"
)

// opponentModel holds the odds that the opponent is weak in the way of flat
// sampling. Hope and traps cost points against good play, so each of its moves is
// evidence in a sequential test.
type opponentModel struct{ odds float64 }

const (
	// actingOdds are enough to act on. Past settledOdds, either way, the test ends.
	actingOdds, settledOdds = 4, 500
	// watchShare is the part of a ply that goes to judging the opponent's last move.
	watchShare = 0.1
	// leastBudget, in playouts, leaves time for that.
	leastBudget = 5000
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
// the agent does, rounded from a count of 480 early moves of each.
var evidence = map[grade]float64{
	{bestMove, true}: 1, {bestMove, false}: 0.15,
	{fairMove, true}: 3.5, {fairMove, false}: 0.6,
	{blunder, true}: 8, {blunder, false}: 1.5,
}

// watchGoal has some hope, so that moves differ in score even where the opponent is far ahead.
func watchGoal(us cdc.Color) negascout.Goal {
	return negascout.Goal{Side: us, DrawPoints: cdc.DrawPoints, Hope: 0.5}
}

// gradeLastMove judges a face-up game's last move.
func (l *lookout) gradeLastMove(game *cdc.Game, e effort) grade {
	const blunderLoss, likely = 0.05, 0.2
	before, played := game.Clone(), game.Ply(game.Len()-1).Move
	before.Undo()
	l.state.Begin(before)
	l.tactics.Begin(watchGoal(game.Position().Turn()))
	view := l.viewReplies(before, e)
	found := grade{quality: fairMove, predicted: view.chances[slices.Index(view.moves, played)] >= likely}
	if played == view.best.Move {
		found.quality = bestMove
	} else if l.lossOf(played, view.best, e) >= blunderLoss {
		found.quality = blunder
	}
	return found
}
