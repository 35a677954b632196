// Package solver finds wins by threats in Gomoku, after Allis, van den Herik and
// Huntjens, "Go-Moku and Threat-Space Search" (1993).
//
//  1. Fours are searched exhaustively.
//  2. Threat-space search follows only the attacker's fours and threes. Each has a gain square,
//     cost squares and rest squares, and the defender gets all cost squares at once. A threat is
//     added only if it depends on the one before. Sequences that do not conflict are combined
//     when their gain squares share a line.
//  3. A sequence that ends in a double threat is only a candidate. It is checked by a search in which
//     the attacker keeps to its gain squares, and the defender has every reply, its own fours among them.
//  4. Proof-number search runs on top, and calls threat-space search for the attacker's first two
//     moves. It tries each move that makes at least an open two and threatens to win by fours. In those
//     wins, at most one four may lie out of line with the one before. The player's evaluation sets the
//     first proof numbers.
//
// The files are:
//
//	threatspace.go  threat-space search, which gives candidates
//	numbers.go      proof-number search, which checks those and goes on where they fail
//	expand.go       the moves that it considers
//	tree.go         the solution tree of a win
package solver

import (
	"darkchess/games/gomoku/internal/eval"
	"darkchess/games/gomoku/internal/fours"
	"darkchess/games/gomoku/internal/plan"
	"darkchess/games/gomoku/internal/rules"
	"darkchess/games/gomoku/internal/shape"
)

// Verdict is what a search found.
type Verdict string

// The verdicts. None says that no sequence of threats wins, not that the position is no win.
const (
	Win     Verdict = "win"
	None    Verdict = "none"
	Unknown Verdict = "unknown"
)

// mostBytes bounds the nodes of one search.
const mostBytes = 512 << 20

// Solver keeps its tables from one search to the next.
type Solver struct {
	// Work counts the positions that all searches have looked at.
	Work int
	// Adviser, unless nil, may know a winning move. It need not be right.
	Adviser func(b *shape.Board, mover rules.Side) (move rules.Square, known bool)

	fours *fours.Search
	trial *plan.Trial
	eval  *eval.Evaluator
	// The rest belongs to one search.
	board              *shape.Board
	attacker, defender rules.Side
	enough             func(work int) bool
	stopped            bool
	used               int
	// sequences bounds the threat-space search at the root.
	sequences int
}

// New returns a solver.
func New() *Solver {
	s := &Solver{eval: eval.New(eval.Fitted())}
	s.fours, s.trial = fours.New(18, s.spend), plan.NewTrial(s.spend)
	s.trial.ThreatsOnly = true
	return s
}

// Answer is a verdict, and with a win its plan.
type Answer struct {
	Verdict Verdict
	Plan    plan.Plan
}

func (s *Solver) begin(board *shape.Board, attacker rules.Side, enough func(work int) bool) {
	s.board, s.attacker, s.defender, s.enough, s.stopped, s.used = board, attacker, attacker.Other(), enough, false, 0
}

// spend counts a position, and reports whether the search may go on.
func (s *Solver) spend() bool {
	const pollWork = 32
	if s.Work++; s.Work%pollWork == 0 && (s.enough(s.Work) || s.used > mostBytes) {
		s.stopped = true
	}
	return !s.stopped
}

// SolveByFours looks through every sequence of fours. The attacker is to move, and the board is left as it was.
func (s *Solver) SolveByFours(board *shape.Board, attacker rules.Side, enough func(work int) bool) Answer {
	s.begin(board, attacker, enough)
	if win := s.fours.Find(board, attacker, fours.AnyBreaks); win != nil {
		return Answer{Win, plan.Fours(win)}
	}
	return s.answer(failed)
}

// Solve is [Solver.SolveByFours] for all threats: fours, threes, and moves that prepare a win by fours.
func (s *Solver) Solve(board *shape.Board, attacker rules.Side, enough func(work int) bool) Answer {
	// A long hunt for fours must not keep a short win by threes from being found.
	const foursWork = 100_000
	limit := s.Work + foursWork
	byFours := s.SolveByFours(board, attacker, func(work int) bool { return work > limit || enough(work) })
	if byFours.Verdict == Win {
		return byFours
	}
	s.begin(board, attacker, enough)
	s.sequences = 3000
	return s.answer(s.prove(nil, infinite, plan.Plan{}))
}

// Attempt is a brief [Solver.Solve], as a leaf of a larger search needs. It tries the moves of a hint first.
func (s *Solver) Attempt(board *shape.Board, attacker rules.Side, hint plan.Plan, work int) Answer {
	limit := s.Work + work
	s.begin(board, attacker, func(work int) bool { return work >= limit })
	const workPerSequence = 100
	s.sequences = work / workPerSequence
	return s.answer(s.prove(nil, infinite, hint))
}

func (s *Solver) answer(root *node) Answer {
	switch {
	case root.proof == 0:
		return Answer{Win, root.plan}
	case root.disproof == 0 && !s.stopped:
		return Answer{Verdict: None}
	}
	return Answer{Verdict: Unknown}
}
