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

func (s *Search[M]) keepsHistory() bool {
	return s.config.RAVE.On && s.config.RAVE.History > 0 && s.policy != nil
}

// remember is told of each move that the search takes back.
func (s *Search[M]) remember(parent, child *node[M]) {
	if !s.keepsHistory() || child.isOutcome || child.visits == 0 || parent.visits == 0 || parent.proven {
		return
	}
	// The two means are of opposite players.
	advantage := (child.mean() + parent.mean()) / s.explorationScale(parent)
	average := &s.history[child.move]
	*average += float32(historyRate * (float32(max(-widestAdvantage, min(advantage, widestAdvantage))) - *average))
}

// addHistory raises the logits of the moves that have done well.
func (s *Search[M]) addHistory(moves []M, logits []float64) {
	if !s.keepsHistory() {
		return
	}
	for i, move := range moves {
		logits[i] += float64(s.config.RAVE.History * float64(s.history[move]))
	}
}
