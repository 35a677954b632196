package search

import (
	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// node is a position in which the mover has a choice.
type node struct {
	mover                   rules.Side
	alpha, beta, depth, ply int
	// first is the hash table's move.
	first  rules.Square
	danger Danger
	// static is not known against a three.
	static int
}

func keyOf(b *shape.Board, mover rules.Side) uint64 { return b.Key() ^ -uint64(mover) }

func (s *Search) evaluate(mover rules.Side) int {
	const most = 20 * eval.Logit
	return max(-most, min(most, s.eval.Value(s.board, mover)))
}

// try returns the score of a move, by principal variation search.
func (s *Search) try(mover rules.Side, square rules.Square, first bool, alpha, beta, depth, reduction, ply int) int {
	s.board.Place(mover, square)
	other, score := mover.Other(), alpha+1
	if reduction = min(reduction, depth); reduction >= onePly/2 {
		score = -s.search(other, -alpha-1, -alpha, depth-reduction, ply+1)
	}
	if score > alpha && !first && beta > alpha+1 {
		score = -s.search(other, -alpha-1, -alpha, depth, ply+1)
	}
	if score > alpha && (first || score < beta || beta == alpha+1) {
		score = -s.search(other, -beta, -alpha, depth, ply+1)
	}
	s.board.Undo()
	return score
}

// search returns the mover's score. It means nothing once the search is stopped.
func (s *Search) search(mover rules.Side, alpha, beta, depth, ply int) int {
	b := s.board
	block, threats := b.Fives(mover.Other()).First()
	switch {
	case b.Fives(mover).Any():
		return Five - ply - 1
	case threats > 1:
		return ply + 2 - Five
	case !s.spend() || !b.Empty().Any():
		return 0
	case threats == 1:
		return s.try(mover, block, true, alpha, beta, depth, 0, ply)
	case b.DoubleFours(mover).Any():
		return Five - ply - 3
	case alpha >= Five-ply-5:
		return Five - ply - 5
	}
	n := node{mover: mover, alpha: alpha, beta: beta, depth: depth, ply: ply, first: noMove}
	if depth > 0 {
		if e := s.table.find(keyOf(b, mover)); e.key == keyOf(b, mover) {
			if score, settled := e.settles(alpha, beta, depth, ply); settled {
				return score
			}
			n.first = e.move
		}
	}
	if win := s.fours.Find(b, mover, 0); win != nil {
		return Five - ply - 2*len(win) - 1
	}
	if !b.DoubleFours(mover.Other()).Any() {
		if n.static = s.evaluate(mover); depth <= 0 {
			return n.static
		}
	}
	return s.expand(&n)
}

// A position that is this far above beta, for each ply of depth, is taken to stay there.
const safeMargin = 45

func (s *Search) expand(n *node) int {
	var squares shape.Set
	squares, n.danger = Candidates(s.board, n.mover, s.fours)
	if n.danger == Calm && n.beta == n.alpha+1 && n.beta > -Won && n.static-safeMargin*(n.depth+onePly)/onePly >= n.beta {
		return (n.static + n.beta) / 2
	}
	if n.danger == Calm && !squares.Any() {
		return 0
	}
	if n.first == noMove && n.depth >= 4*onePly {
		n.depth -= onePly / 2
	}
	from := len(s.moves)
	s.addMoves(n, &squares)
	best, bestMove := s.tryMoves(n, s.moves[from:])
	s.moves = s.moves[:from]
	if s.stopped || n.depth <= 0 {
		return best
	}
	var b bound
	if best > n.alpha {
		b |= lower
	}
	if best < n.beta {
		b |= upper
	}
	s.table.store(keyOf(s.board, n.mover), shifted(best, n.ply), n.depth, bestMove, b)
	return best
}

// tryMoves returns no move unless one beats alpha.
func (s *Search) tryMoves(n *node, moves []move) (best int, bestMove rules.Square) {
	best, bestMove = n.ply+4-Five, noMove
	top := 0
	for i := 0; i < len(moves) && i < n.mostMoves(best); i++ {
		m := next(moves[i:])
		top = max(top, int(m.order)%leads)
		reduction, worthwhile := s.judge(n, m, i, top, best)
		if !worthwhile {
			continue
		}
		score := s.try(n.mover, m.square, i == 0, max(n.alpha, best), n.beta, n.depth-costs[n.danger], reduction, n.ply)
		if s.stopped {
			break
		}
		if score > max(n.alpha, best) {
			bestMove = m.square
		}
		if best = max(best, score); best >= n.beta {
			s.reward(n, moves[:i+1])
			break
		}
	}
	return best, bestMove
}
