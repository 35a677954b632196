// Package negascout is an alpha-beta search with null windows (Reinefeld, 1983),
// and with chance nodes at flips. It plays the whole game alone, judges
// leaves for the tree search, and plays the games of package selfplay.
//
//	root.go           iterative deepening and aspiration windows
//	search.go         NegaScout
//	chance.go         flips, with Star1
//	probe.go          null windows at flips, after Star2
//	quiesce.go        captures past the depth
//	order.go          the order of moves
//	reduction.go      less depth for unlikely moves
//	transposition.go  the hash table
//	parallel.go       further threads, which share it
//	claims.go         how they divide the work
package negascout

import (
	"darkchess/cdc"
	"darkchess/internal/ai/eval"
	"darkchess/internal/ai/gamestate"
)

// maxPly bounds the length of a searched line, captures included.
const maxPly = 96

// NodesPerPlayout positions take about as long as a whole random game, so a budget of playouts charges them as one.
const NodesPerPlayout = 6

// Search lasts for a game, and keeps what it learns about moves.
type Search struct {
	config Config
	state  *gamestate.State
	goal   Goal

	table   transpositionTable
	history [16][cdc.MoveSpace]int16 // by the piece that moves
	lists   [maxPly]moveList
	// forecasts holds, for each ply of the principal line, the forecast at its end.
	forecasts [maxPly + 1]eval.Forecast

	nodes int
	// interrupt, unless nil, is asked now and then. Once it has said yes, the
	// search is stopped: it unwinds, and its scores mean nothing.
	interrupt func(nodes int) bool
	stopped   bool

	helpers []*Search
	// claims is nil unless other threads are searching.
	claims *claims
}

// New returns a search of a state.
func New(state *gamestate.State, config Config) *Search {
	s := &Search{config: config, state: state}
	if config.Table {
		if s.table = newTranspositionTable(config.TableKB << 10); config.Premap {
			s.table.mapAtOnce()
		}
	}
	return s
}

// Clear forgets everything, so that a game does not depend on the one before.
func (s *Search) Clear() {
	s.table.clear()
	clear(s.history[:])
	clear(s.lists[:])
	for _, helper := range s.helpers {
		helper.table = transpositionTable{} // it is this one
		helper.Clear()
	}
}

// Begin must be called when the state has a new root.
func (s *Search) Begin(goal Goal) {
	// The side is part of a key, but the rest of the goal is not.
	if s.table.age++; !s.config.Reductions || goal.DrawPoints != s.goal.DrawPoints || goal.Corrector != s.goal.Corrector {
		s.table.trusted = s.table.age
	}
	s.goal, s.nodes = goal, 0
}

// Nodes returns the number of positions visited since [Search.Begin].
func (s *Search) Nodes() int { return s.nodes }

// Score searches the state's current position to a depth, and then until no
// capture pays.
func (s *Search) Score(depth int) Score { return s.ScoreWithin(depth, -MaxScore, MaxScore) }

// ScoreWithin is quicker than [Search.Score], but outside the window gives only a bound.
func (s *Search) ScoreWithin(depth int, alpha, beta Score) Score {
	return s.search(depth, 1, alpha, beta)
}

// Settled returns the forecast of the state's current position, once no capture pays.
func (s *Search) Settled() *eval.Forecast {
	s.Score(0)
	return &s.forecasts[1]
}

// search returns a score, which outside the window is only a bound.
func (s *Search) search(depth, ply int, alpha, beta Score) Score {
	if depth <= 0 {
		return s.quiesce(0, ply, alpha, beta)
	}
	key, list := s.key(), &s.lists[ply]
	s.table.prefetch(key)
	if score, over := s.visit(ply); over {
		return score
	}
	s.listAll(list, depth) // while the entry is on its way
	known := s.table.find(key)
	if s.settles(known, depth, alpha, beta) {
		return Score(known.score)
	}
	list.prefer(known)
	found := entry{depth: int8(depth), bound: upper, move: known.move}
	best := -MaxScore
	s.eachMove(list, key, depth)(func(i int, move cdc.Move) bool {
		// A side that has found no way out tries every move, or a win would be proven that is none.
		if beta-alpha == 1 && best > -leastWin && s.isTooLate(move, i, depth) {
			return false
		}
		score := s.searchMove(move, i, depth, ply, alpha, beta)
		if s.stopped {
			return false
		}
		best = max(best, score)
		if score > alpha {
			alpha, found.move, found.bound = score, move, exact
			s.forecasts[ply] = s.forecasts[ply+1]
		}
		if score >= beta {
			found.bound = lower
			s.reward(list, i, depth)
		}
		return score < beta
	})
	if s.stopped {
		return 0
	}
	found.score = int16(best)
	s.table.store(key, found)
	return best
}

// settles reports whether an entry makes a search needless. The principal line
// is always searched, so that it ends in a forecast.
func (s *Search) settles(known entry, depth int, alpha, beta Score) bool {
	deepEnough := int(known.depth) == depth || s.config.Reductions && int(known.depth) > depth
	return beta-alpha == 1 && known.age >= s.table.trusted && deepEnough && known.decides(alpha, beta)
}

// searchMove scores the i-th move of a position. All but the first are expected
// to be worse, which a null window proves cheaply, and late ones at less depth.
func (s *Search) searchMove(move cdc.Move, i, depth, ply int, alpha, beta Score) Score {
	if !move.IsFlip() {
		defer s.state.Undo()
	}
	reduction := s.reduction(move, i, depth, ply, beta-alpha > 1)
	s.play(move)
	if reduction > 0 {
		if score := s.searchAfter(move, depth-reduction, ply, alpha, alpha+1); score <= alpha {
			return score
		}
	}
	if i > 0 && beta-alpha > 1 {
		if score := s.searchAfter(move, depth, ply, alpha, alpha+1); score <= alpha || score >= beta {
			return score
		}
	}
	return s.searchAfter(move, depth, ply, alpha, beta)
}

// play leaves a flip to [Search.searchFlip], which plays each outcome.
func (s *Search) play(move cdc.Move) {
	if move == pass {
		s.state.Pass()
	} else if !move.IsFlip() {
		s.state.Play(move)
	}
}

// searchAfter returns a played move's worth to its player, at a depth that counts the move.
func (s *Search) searchAfter(move cdc.Move, depth, ply int, alpha, beta Score) Score {
	switch {
	case !move.IsFlip():
		return -s.search(depth-1, ply+1, -beta, -alpha)
	case s.config.Reductions:
		return s.searchFlip(move.To(), max(0, depth-s.config.FlipCost), ply, alpha, beta)
	}
	return s.searchFlip(move.To(), depth-1, ply, alpha, beta)
}

// pollInterval positions take about a tenth of a millisecond.
const pollInterval = 256

// visit counts a position, and scores it if the search ends there.
func (s *Search) visit(ply int) (score Score, over bool) {
	if s.nodes++; s.nodes%pollInterval == 0 && s.interrupt != nil && !s.stopped {
		s.stopped = s.interrupt(s.nodes)
	}
	board := s.state.Board()
	switch {
	case s.state.Lost():
		s.forecasts[ply] = eval.Final(board.Living.Lead(cdc.Red), board.Turn.Opponent())
	case s.state.AtQuietLimit() || s.state.Repeats():
		s.forecasts[ply] = eval.Final(board.Living.Lead(cdc.Red), cdc.NoColor)
	case s.stopped || ply >= maxPly-1:
		return s.evaluate(ply), true
	default:
		return 0, false
	}
	return s.goal.Score(&s.forecasts[ply], board.Turn), true
}

func (s *Search) evaluate(ply int) Score {
	s.goal.Forecast(&s.forecasts[ply], s.state)
	return s.goal.Score(&s.forecasts[ply], s.state.Board().Turn)
}

// key tells apart what a score depends on. Strictly that includes the way to the
// position, for its repetitions and its quiet count. Reductions leave out all
// but a count near its limit, which finds many more transpositions.
func (s *Search) key() uint64 {
	const nearLimit = 40
	context := uint64(s.goal.Side)
	if !s.config.Reductions {
		context += s.state.PastHash()
	} else if quiet := s.state.Board().Quiet; quiet >= nearLimit {
		context += 2 * uint64(quiet)
	}
	return s.state.Hash() ^ context*spread
}

// spread is 2^64 over the golden ratio: multiples of it differ in every bit.
const spread = 0x9e3779b97f4a7c15
