// Package negascout is an alpha-beta search with null windows (Reinefeld, 1983)
// over a face-up game. The agent runs short ones at the leaves of its tree, and
// package fit plays its training games with it.
package negascout

import (
	"darkchess/cdc"
	"darkchess/internal/eval"
	"darkchess/internal/line"
)

// maxPly bounds the length of a searched line, captures included.
const maxPly = 96

// Search lasts for a game, and keeps what it learns about moves.
type Search struct {
	// FullWidth turns off the reduction of late moves, which can change a score.
	FullWidth bool

	line *line.Line
	goal Goal

	table   table
	history [16][cdc.MoveSpace]int16 // by the piece that moves
	lists   [maxPly]moveList
	// forecasts holds, for each ply of the principal line, the forecast at its end.
	forecasts [maxPly + 1]eval.Forecast

	nodes int
}

// New returns a search of l, with a table of 32<<tableBits bytes.
func New(l *line.Line, tableBits int) *Search { return &Search{line: l, table: newTable(tableBits)} }

// Clear forgets everything, so that a game does not depend on the one before.
func (s *Search) Clear() {
	clear(s.table.buckets)
	clear(s.history[:])
	clear(s.lists[:])
}

// Begin must be called when the line has a new root.
func (s *Search) Begin(goal Goal) {
	s.goal, s.nodes = goal, 0
	s.table.age++
}

// Nodes returns the number of positions visited since [Search.Begin].
func (s *Search) Nodes() int { return s.nodes }

// Score searches the line's current position to a depth, and then until no
// capture pays. A result outside the window is only a bound.
func (s *Search) Score(depth int, alpha, beta Score) Score { return s.search(depth, 1, alpha, beta) }

func (s *Search) search(depth, ply int, alpha, beta Score) Score {
	if depth <= 0 {
		return s.quiesce(0, ply, alpha, beta)
	}
	s.nodes++
	if score, over := s.outcome(ply); over {
		return score
	}
	// The principal line is always searched, so that it ends in a forecast.
	key, scouting := s.key(), beta-alpha == 1
	known := s.table.find(key)
	if scouting && known.age == s.table.age && known.settles(depth, alpha, beta) {
		return Score(known.score)
	}
	list := &s.lists[ply]
	s.listAll(list, known.move)
	found := entry{depth: int8(depth), bound: upper, move: known.move}
	best := -MaxScore
	for i := range list.moves {
		move := list.pick(i)
		score := s.searchMove(move, i, depth, ply, alpha, beta)
		best = max(best, score)
		if score > alpha {
			alpha, found.move, found.bound = score, move, exact
			s.forecasts[ply] = s.forecasts[ply+1]
		}
		if score >= beta {
			found.bound = lower
			s.reward(list, i, depth)
			break
		}
	}
	found.score = int16(best)
	s.table.store(key, found)
	return best
}

// Steps from the firstLate-th move on lose a ply of depth, and in a deep search
// one more for every lateStride moves.
const firstLate, lateStride = 3, 8

// searchMove scores the i-th move of a position. All but the first are expected
// to be worse, which a null window proves cheaply, and late steps at less depth.
func (s *Search) searchMove(move cdc.Move, i, depth, ply int, alpha, beta Score) Score {
	reduction := 0
	if depth >= 2 && i >= firstLate && !s.isCapture(move) && !s.FullWidth {
		reduction = 1 + min(i/lateStride, depth/4)
	}
	s.line.Play(move)
	score := alpha + 1
	if reduction > 0 {
		score = -s.search(depth-1-reduction, ply+1, -alpha-1, -alpha)
	}
	if score > alpha && i > 0 && beta-alpha > 1 {
		if score = -s.search(depth-1, ply+1, -alpha-1, -alpha); score > alpha && score < beta {
			score = -s.search(depth-1, ply+1, -beta, -alpha)
		}
	} else if score > alpha {
		score = -s.search(depth-1, ply+1, -beta, -alpha)
	}
	s.line.Undo()
	return score
}

// outcome scores a position at which the search ends.
func (s *Search) outcome(ply int) (score Score, over bool) {
	board := s.line.Board()
	switch {
	case !s.line.CanMove():
		s.forecasts[ply] = eval.Final(board.Living.Lead(cdc.Red), board.Turn.Opponent())
	case board.Quiet >= quietLimit || s.line.Repeats():
		s.forecasts[ply] = eval.Final(board.Living.Lead(cdc.Red), cdc.NoColor)
	case ply >= maxPly-1:
		s.line.Forecast(&s.forecasts[ply])
	default:
		return 0, false
	}
	return s.goal.Score(&s.forecasts[ply], board.Turn), true
}

var quietLimit = uint8(cdc.HW2.QuietLimit())

func (s *Search) evaluate(ply int) Score {
	s.line.Forecast(&s.forecasts[ply])
	return s.goal.Score(&s.forecasts[ply], s.line.Board().Turn)
}

// key tells apart all that a score depends on. The quiet count matters only
// near its limit, and leaving it out before that finds more transpositions.
func (s *Search) key() uint64 {
	const nearLimit, spread = 40, 0x9e3779b97f4a7c15
	context := uint64(s.goal.Side)
	if quiet := s.line.Board().Quiet; quiet >= nearLimit {
		context += 2 * uint64(quiet)
	}
	return s.line.Hash() ^ context*spread
}
