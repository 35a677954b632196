package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// state addresses the fields of playout's lanes, which has them in this order.
type state struct {
	board                                                    board
	history                                                  [4]vec
	runs, quietLeft, live, faceDown, quietLimit, longestRuns vec

	// What one step computes early and needs again late.
	occupied, cannons, moving vec
}

type board struct {
	own, enemy vec
	rank       [3]vec
}

func (b *board) fields() []*vec {
	return []*vec{&b.own, &b.enemy, &b.rank[0], &b.rank[1], &b.rank[2]}
}

func newState(base reg.Register) *state {
	s := new(state)
	fields := append(s.board.fields(), &s.history[0], &s.history[1], &s.history[2], &s.history[3],
		&s.runs, &s.quietLeft, &s.live, &s.faceDown, &s.quietLimit, &s.longestRuns)
	for i, field := range fields {
		*field = operand.Mem{Base: base, Disp: i * vectorSize}
	}
	return s
}

// loadBoard brings the board into registers, where it stays from step to step.
func (s *state) loadBoard() board {
	b := s.board
	for _, field := range b.fields() {
		*field = inRegister(*field)
	}
	return b
}

func (s *state) storeBoard(b board) { copyBoard(b, s.board) }

func copyBoard(from, to board) {
	for i, field := range from.fields() {
		build.VMOVDQU(*field, *to.fields()[i])
	}
}

// findOver sets a bit of over for each live game that has ended, and a bit of
// stuck for each lane with no move.
func (s *state) findOver(total vec, over, stuck reg.Register) {
	noMove := isZero(total)
	build.VMOVMSKPS(noMove, stuck)
	unrepeated := isZero(emit(build.VPCMPGTB, s.longestRuns, inRegister(s.runs)))
	moving := notAnd(noMove, and(notAnd(isZero(s.quietLeft), unrepeated), s.live))
	build.VMOVMSKPS(notAnd(moving, s.live), over)
	s.moving = local(moving)
}
