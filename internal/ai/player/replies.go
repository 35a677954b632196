package player

import (
	"darkchess/cdc"
	"darkchess/internal/ai/flatmc"
	"darkchess/internal/ai/gamestate"
	"darkchess/internal/ai/negascout"
	"darkchess/internal/ai/playout"
)

// lookout studies the opponent's choices: the last one for what it says of the opponent, and the next for traps.
type lookout struct {
	state   *gamestate.State
	tactics *negascout.Search
	runner  *playout.Runner
	// sampled is the work, in playouts, that this ply has spent on predicting the opponent.
	sampled int
}

// effort is what a look at the opponent may cost.
type effort struct {
	// work is in playouts. isLate ends the look sooner on a machine that is slow.
	work   int
	isLate func() bool
}

// mostWork predicts a reply about as well as the baseline would repeat its own.
const mostWork = 200_000

// replyView is the opponent's choice at the state's position, as the search and as flat sampling see it.
type replyView struct {
	best    negascout.Choice
	moves   []cdc.Move
	chances []float64
}

// viewReplies leaves a share of the effort for [lookout.lossOf].
func (l *lookout) viewReplies(game *cdc.Game, e effort) replyView {
	work := min(e.work, mostWork)
	view := replyView{best: l.searchFor(effort{work * 3 / 10, e.isLate}), moves: l.state.AppendMoves(nil)}
	// Half of the work buys more playouts than that, since these are of the fastest kind.
	view.chances = flatmc.Predict(l.runner, game, view.moves, work*3/4, e.isLate)
	l.sampled += work / 2
	return view
}

func (l *lookout) searchFor(e effort) negascout.Choice {
	limit := l.tactics.Nodes() + e.work*nodesPerPlayout
	return l.tactics.Choose(negascout.Limits{Interruptible: true, Enough: func(nodes int) bool { return nodes >= limit || e.isLate() }})
}

// lossOf returns how much worse a move is than the best, at the same depth.
func (l *lookout) lossOf(move cdc.Move, best negascout.Choice, e effort) float64 {
	found := l.tactics.Choose(negascout.Limits{
		Depth: max(1, best.Depth), Moves: []cdc.Move{move}, Interruptible: true, Enough: func(int) bool { return e.isLate() },
	})
	if e.isLate() {
		return 0
	}
	return max(0, valueOf(best.Score-found.Score))
}
