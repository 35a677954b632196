package player

import (
	"cmp"
	"slices"

	"darkchess/cdc"
	"darkchess/internal/ai/negascout"
	"darkchess/mcts"
)

// trap is a move of the root as a problem for flat sampling.
type trap struct {
	// worst is its value after the best reply, and gain what the likely replies give away.
	worst, gain float64
}

// findTraps tries the most promising few of the root's moves. It finds none
// where a short search sees a sure win.
func (l *lookout) findTraps(game *cdc.Game, moves []cdc.Move, few int, e effort) map[cdc.Move]trap {
	const likely, workForDepth3 = 0.1, 30_000
	if l.searchFor(effort{min(e.work, mostWork) / 20, e.isLate}).Forecast[game.Position().Turn()].Win == 1 {
		return nil
	}
	var scores [cdc.MoveSpace]negascout.Score
	l.tactics.ScoreMoves(2+min(1, e.work/workForDepth3), negascout.MaxScore/4, func(move cdc.Move, score negascout.Score) { scores[move] = score })
	slices.SortStableFunc(moves, func(a, b cdc.Move) int { return cmp.Compare(scores[b], scores[a]) })
	moves = moves[:min(len(moves), few)]
	traps, game := map[cdc.Move]trap{}, game.Clone()
	for _, move := range moves {
		mustPlay(game, cdc.Ply{Move: move})
		if l.state.Play(move); game.Ending() == cdc.Unfinished && !game.OccursTooOften() && !e.isLate() {
			view := l.viewReplies(game, effort{e.work / len(moves), e.isLate})
			found := trap{worst: -valueOf(view.best.Score)}
			for i, chance := range view.chances {
				if chance >= likely && view.moves[i] != view.best.Move {
					found.gain += float64(chance * l.lossOf(view.moves[i], view.best, e))
				}
			}
			traps[move] = found
		}
		game.Undo()
		l.state.Undo()
	}
	return traps
}

// springTrap puts first the move that is best once the likely replies are counted.
func springTrap(result *mcts.Result[cdc.Move], traps map[cdc.Move]trap) {
	// trust allows for a prediction that is wrong, and a move must be better by more than noise.
	const trust, noise = 0.9, 0.005
	top := result.Candidates[0]
	if top.Proven && top.Value > 0 {
		return
	}
	reference, compared := traps[top.Move]
	best, bestValue := 0, top.Value+float64(trust*reference.gain)+noise
	for i, c := range result.Candidates {
		t, tried := traps[c.Move]
		// The tree knows little of the moves that it does not like, so both searches must agree.
		value := min(c.Value, top.Value)
		if compared {
			value = min(value, top.Value+t.worst-reference.worst)
		}
		if value += float64(trust * t.gain); tried && c.Visits > 0 && value > bestValue {
			best, bestValue = i, value
		}
	}
	if chosen := result.Candidates[best]; best > 0 {
		result.Candidates = slices.Insert(slices.Delete(result.Candidates, best, best+1), 0, chosen)
		result.Line = []cdc.Move{chosen.Move}
	}
}
