package mcts

// history is [RAVE] over the whole search, as in the history heuristic (Schaeffer, 1989):
// how much better than its parent each move has lately been, wherever it was played,
// in the unit of [UCT.C]. A new node has no AMAF means of its own, and starts from these.
type history []float32

const (
	// historyRate is the weight of the latest advantage in a move's moving average.
	historyRate = 0.05
	// widestAdvantage keeps one blunder from outweighing all else that is known of a move.
	widestAdvantage = 0.5
)

func (w *worker[M]) keepsHistory() bool {
	return w.config.RAVE.On && w.config.RAVE.History > 0 && w.policy != nil
}

// updateHistory is told of each move that the search takes back.
func (w *worker[M]) updateHistory(parent, child *node[M]) {
	if !w.keepsHistory() || child.role == outcome || child.visits == 0 || parent.visits == 0 || parent.proven {
		return
	}
	// The two means are of opposite players.
	advantage := (child.mean() + parent.mean()) / w.explorationUnit(parent)
	average := &w.history[child.move]
	*average += float32(historyRate * (float32(max(-widestAdvantage, min(advantage, widestAdvantage))) - *average))
}

// addHistory raises the logits of the moves that have done well.
func (w *worker[M]) addHistory(moves []M, logits []float64) {
	if !w.keepsHistory() {
		return
	}
	for i, move := range moves {
		logits[i] += float64(w.config.RAVE.History * float64(w.history[move]))
	}
}
