// Package solver finds the exact score of a Connect 4 position, with no book.
//
// A score is the side to move's: 0 for a draw, and otherwise 22 less the winner's
// number of stones at the win, negative for a loss.
//
// search.go asks whether the score reaches a goal, and this file narrows the score
// by such questions. followup.go answers some of them without a search.
package solver

import "darkchess/games/connect4/internal/rules"

// Solver keeps what it has learned from one position to the next.
type Solver struct {
	table transpositionTable
	nodes int
	// enough is nil if the search may take any time.
	enough  func(nodes int) bool
	stopped bool
}

// New returns a solver with a table of 64 MB.
func New() *Solver { return &Solver{table: newTable()} }

// Answer is what is known of a position.
type Answer struct {
	// Low and High bound the score, and are equal once it is solved.
	Low, High int
	// Column, from zero, is a move that scores at least Low.
	Column int
	Nodes  int
}

// Solve narrows the score of a game that is not over until it is exact, or until
// enough, which may be nil, returns true.
func (s *Solver) Solve(p rules.Position, enough func(nodes int) bool) Answer {
	s.nodes, s.enough, s.stopped = 0, enough, false
	stones := p.All.Len()
	if wins := p.Playable() & p.Own.Completions(); wins != 0 {
		return Answer{Low: winNow(stones), High: winNow(stones), Column: wins.Column()}
	}
	a := Answer{Low: -winNow(stones + 1), High: winNow(stones + 2), Column: anyMove(p).Column()}
	for a.Low < a.High {
		goal := nextGoal(a.Low, a.High)
		score, cell := s.searchRoot(p, goal)
		switch {
		case s.stopped:
			a.Nodes = s.nodes
			return a
		case score >= goal:
			a.Low, a.Column = score, cell.Column()
		default:
			a.High = score
		}
	}
	a.Nodes = s.nodes
	return a
}

// Outcome returns only the sign of the score, which takes less time.
func (s *Solver) Outcome(p rules.Position) int {
	s.enough, s.stopped = nil, false
	switch {
	case p.Other().HasFour():
		return -1
	case p.Playable()&p.Own.Completions() != 0:
		return 1
	case p.All == rules.Board:
		return 0
	}
	for goal := 1; goal >= 0; goal-- {
		if score, _ := s.searchRoot(p, goal); score >= goal {
			return goal
		}
	}
	return -1
}

// winNow is the score of winning with the next stone.
func winNow(stones int) int { return (rules.Cells + 1 - stones) / 2 }

// nextGoal halves the range, but leans away from zero: a goal far from zero needs
// only a shallow search.
func nextGoal(low, high int) int {
	middle := low + (high-low)/2
	if middle <= 0 {
		return min(middle, low/2) + 1
	}
	return max(middle, high/2) + 1
}

// anyMove blocks a four if there is one to block.
func anyMove(p rules.Position) rules.Set {
	if blocks := p.Playable() & p.Other().Completions(); blocks != 0 {
		return blocks
	}
	return p.Playable()
}

// searchRoot is search, without the shortcuts that give a score and no move.
func (s *Solver) searchRoot(p rules.Position, goal int) (best int, bestCell rules.Set) {
	stones, own := p.All.Len(), p.Own.Completions()&^p.All
	var moves moveList
	moves.fill(p, safeMoves(p, p.Other().Completions()&^p.All), own)
	best, bestCell = -winNow(stones+1), anyMove(p)
	for _, move := range moves.sorted() {
		if score := -s.search(p.After(move.cell), move.threats, stones+1, 1-goal); score > best {
			best, bestCell = score, move.cell
		}
		if best >= goal {
			break
		}
	}
	return best, bestCell
}
