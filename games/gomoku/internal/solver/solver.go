// Package solver finds wins by threats in Gomoku, after Allis, van den Herik and
// Huntjens, "Go-Moku and Threat-Space Search" (1993).
//
//	fours.go        wins by fours alone
//	threatspace.go  threat-space search, which gives candidates
//	numbers.go      proof-number search, which checks those and goes on where they fail
//	expand.go       the moves that it considers
//	tree.go         the solution tree of a win
package solver

import (
	"darkchess/games/gomoku/internal/proof"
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

// Solver keeps its table from one search to the next.
type Solver struct {
	// Memory bounds the nodes of one search, in bytes.
	Memory int
	// Work counts the positions that all searches have looked at.
	Work int

	noFours []uint64
	// The rest belongs to one search.
	board              *shape.Board
	attacker, defender rules.Side
	enough             func(work int) bool
	stopped            bool
	used               int
}

// New returns a solver.
func New() *Solver { return &Solver{Memory: 512 << 20, noFours: make([]uint64, 1<<20)} }

// Answer is a verdict, and with a win its proof.
type Answer struct {
	Verdict Verdict
	// Line has both sides' moves up to the five, against the longest defence.
	Line []rules.Square
	root *node
}

func (s *Solver) begin(board *shape.Board, attacker rules.Side, enough func(work int) bool) {
	s.board, s.attacker, s.defender, s.enough, s.stopped, s.used = board, attacker, attacker.Other(), enough, false, 0
}

// spend counts a position, and reports whether the search may go on.
func (s *Solver) spend() bool {
	const pollWork = 32
	if s.Work++; s.Work%pollWork == 0 && (s.enough(s.Work) || s.used > s.Memory) {
		s.stopped = true
	}
	return !s.stopped
}

// SolveByFours looks through every sequence of fours. The attacker is to move, and the board is left as it was.
func (s *Solver) SolveByFours(board *shape.Board, attacker rules.Side, enough func(work int) bool) Answer {
	s.begin(board, attacker, enough)
	if fours := s.winByFours(attacker, anyBreaks); fours != nil {
		return s.answer(wonBy(fours))
	}
	return s.answer(&node{proof: infinite})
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
	return s.answer(s.prove(nil, infinite))
}

func (s *Solver) answer(root *node) Answer {
	switch {
	case root.proof == 0:
		return Answer{Win, s.line(root), root}
	case root.disproof == 0 && !s.stopped:
		return Answer{Verdict: None}
	}
	return Answer{Verdict: Unknown}
}

// Tree returns the solution tree of the last search's win.
func (s *Solver) Tree(win Answer) *proof.Tree {
	t := &proof.Tree{Version: proof.Version, Attacker: names(s.board.Stones(s.attacker)), Defender: names(s.board.Stones(s.defender))}
	t.Size, t.Exact = s.board.Rules()
	addNode(t, win.root, map[*node]int{})
	return t
}
