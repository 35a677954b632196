// Package alphabeta searches checkers. An [Evaluation] says what a position is worth, and
// a [Cutoff] where to stop and ask it; the search knows neither.
package alphabeta

import (
	"slices"

	"darkchess/games/checkers/internal/rules"
)

// Evaluation returns the worth of a position to its side to move, within half of [Win].
type Evaluation func(p *rules.Position) int

// Cutoff reports whether the search stops at a node.
type Cutoff func(n Node) bool

// Node is what a [Cutoff] is told.
type Node struct {
	Position *rules.Position
	// Depth counts the plies from the root, and Forced those of them that had no alternative.
	Depth, Forced int
	// Horizon grows by one with each round of deepening.
	Horizon int
	// Deficit is how far the evaluation lies outside the window that can still change the result.
	Deficit func() int
}

// Win is the score of a won game, less its distance in plies.
const Win = 1 << 20

const (
	maxDepth  = 96
	pollNodes = 1024
)

// Round is the result of one round of deepening.
type Round struct {
	Move                  rules.Move
	Score, Horizon, Nodes int
}

// Search is a player's search.
type Search struct {
	Evaluation Evaluation
	Cutoff     Cutoff
	// MaxHorizon ends the deepening.
	MaxHorizon int
	// Report, unless nil, hears of each finished round.
	Report func(Round)

	game           *rules.History
	enough         func(nodes int) bool
	horizon, nodes int
	stopped        bool
	order          order
	lists          [maxDepth][]rules.Move
	// alpha and beta are those of the node that the cutoff is asked about.
	alpha, beta int
	deficit     func() int
}

// Choose deepens until enough returns true, and returns the last round. Of equal moves it takes the first in moves,
// which holds the legal ones.
func (s *Search) Choose(game *rules.History, moves []rules.Move, enough func(nodes int) bool) Round {
	s.game, s.enough, s.nodes, s.stopped = game, enough, 0, false
	s.deficit = func() int {
		score := s.Evaluation(game.Position())
		return max(0, s.alpha-score, score-s.beta)
	}
	s.order.age()
	moves = slices.Clone(moves)
	best := Round{Move: moves[0]}
	for s.horizon = 1; s.horizon <= s.MaxHorizon; s.horizon++ {
		// The best move so far is searched first, so even an unfinished round can only improve on it.
		at, score := s.searchMoves(moves, 0, 0, -Win, Win)
		if at >= 0 {
			best.Move, best.Score = moves[at], score
			copy(moves[1:at+1], moves[:at])
			moves[0] = best.Move
		}
		if best.Nodes = s.nodes; s.stopped {
			break
		}
		if best.Horizon = s.horizon; s.Report != nil {
			s.Report(best)
		}
		if len(moves) == 1 || max(score, -score) >= Win-s.horizon {
			break
		}
	}
	return best
}

func (s *Search) search(depth, forced, alpha, beta int) int {
	if s.nodes++; s.nodes%pollNodes == 0 && s.enough(s.nodes) {
		s.stopped = true
	}
	if result := s.game.Result(); result.Over() {
		return result.Value * (Win - depth)
	}
	p := s.game.Position()
	s.alpha, s.beta = alpha, beta
	if depth == maxDepth || s.Cutoff(Node{p, depth, forced, s.horizon, s.deficit}) {
		return s.Evaluation(p)
	}
	moves, key := p.AppendMoves(s.lists[depth][:0]), keyOf(p)
	s.lists[depth] = moves
	s.order.sort(key, p.Turn, moves)
	at, score := s.searchMoves(moves, depth, forced, alpha, beta)
	if at >= 0 && score > alpha {
		s.order.reward(key, s.game.Position().Turn, moves[at], s.horizon-depth)
	}
	return score
}

// searchMoves returns the index of the best move that it had time for, or -1. A null window
// shows that a later move is worse, as most are.
func (s *Search) searchMoves(moves []rules.Move, depth, forced, alpha, beta int) (at, best int) {
	if len(moves) == 1 {
		forced++
	}
	at, best = -1, -Win
	for i := 0; i < len(moves) && best < beta; i++ {
		floor, score := max(alpha, best), 0
		s.game.Make(moves[i])
		if i > 0 {
			score = -s.search(depth+1, forced, -floor-1, -floor)
		}
		if i == 0 || floor < score && score < beta {
			score = -s.search(depth+1, forced, -beta, -floor)
		}
		s.game.Undo()
		if s.stopped {
			break
		}
		if score > best {
			at, best = i, score
		}
	}
	return at, best
}
