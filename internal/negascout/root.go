package negascout

import (
	"darkchess/cdc"
	"darkchess/internal/eval"
)

// Choice is the result of [Search.Choose].
type Choice struct {
	Move  cdc.Move
	Score Score
	// Forecast is the one at the end of the principal line.
	Forecast eval.Forecast
	Depth    int
}

// maxDepth leaves room for captures at the end of a line.
const maxDepth = 48

// Choose searches the line's current position, which must have a move, deeper
// and deeper. After the first depth it stops when enough, which it asks after
// each move with the nodes so far, returns true.
func (s *Search) Choose(enough func(nodes int) bool) Choice {
	choice := Choice{Move: s.table.find(s.key()).move}
	list := &s.lists[0]
	for depth := 1; depth <= maxDepth; depth++ {
		s.listAll(list, choice.Move)
		alpha := -MaxScore
		for i := range list.moves {
			move := list.pick(i)
			if score := s.searchMove(move, i, depth, 0, alpha, MaxScore); score > alpha {
				alpha, choice = score, Choice{move, score, s.forecasts[1], depth}
			}
			if depth > 1 && enough(s.nodes) {
				return choice
			}
		}
	}
	return choice
}

// ScoreMoves searches every move of the line's current position to a depth that
// counts the move itself, and calls report with each. A move that is worse than
// one before it by more than margin gets only an upper bound.
func (s *Search) ScoreMoves(depth int, margin Score, report func(cdc.Move, Score)) {
	list, key, best := &s.lists[0], s.key(), entry{score: int16(-MaxScore), depth: int8(depth), bound: exact}
	s.listAll(list, s.table.find(key).move)
	for i := range list.moves {
		move := list.pick(i)
		score := s.searchMove(move, i, depth, 0, max(-MaxScore, Score(best.score)-margin), MaxScore)
		if score > Score(best.score) {
			best.move, best.score = move, int16(score)
		}
		report(move, score)
	}
	s.table.store(key, best)
}
