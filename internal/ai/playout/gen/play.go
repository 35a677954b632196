package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// The flags of a move's code, as in ../repetition.go.
const (
	codeVertical = 1 << 5
	codeForward  = 1 << 6
	codeCapture  = 1 << 7
)

// play makes the chosen move in the lanes that are moving, notes it in trace,
// and leaves the new board, with the sides swapped, in the registers of next.
func play(s *state, next board, c choice, trace operand.Mem) {
	square := shlBy(s.movingBit(), c.square)
	pattern := pick(c.vertical, splat(fileA), splat(0xf))
	line := and(shlBy(pattern, and(c.square, pick(c.vertical, splat(3), splat(28)))), and(s.moving, s.occupied))
	above := and(line, shlBy(splat(all-1), c.square))
	above = and(above, sub(splat(0), above))
	below := highestBit(notAnd(shlBy(splat(all), c.square), line))
	from, beyond := pick(c.forward, below, above), pick(c.forward, above, below)
	quiet := isZero(and(square, s.occupied))
	to := pick(isZero(and(from, notAnd(quiet, s.cannons))), square, beyond)
	build.VMOVDQU(from, trace)
	build.VMOVDQU(to, trace.Offset(vectorSize))

	touched := or(from, to)
	for i, plane := range s.board.rank {
		build.VPOR(notAnd(touched, plane), notAnd(isZero(and(from, plane)), to), next.rank[i])
	}
	build.VPANDN(s.board.enemy, to, next.own)
	build.VPXOR(s.board.own, touched, next.enemy)

	build.Comment("Count towards the draws.")
	countPly(s, or(c.square, or(and(c.vertical, splat(codeVertical)), and(c.forward, splat(codeForward)))), quiet)
}

func (s *state) movingBit() vec { return shr(s.moving, 31) }

// highestBit goes through a float and drops the mantissa. Rounding cannot carry
// into the exponent, since a line has no run of 24 set bits, and the sign bit
// is never below another.
func highestBit(set vec) vec {
	return emit(build.VCVTTPS2DQ, and(emit(build.VCVTDQ2PS, set), splat(0xff800000)))
}

func countPly(s *state, code, quiet vec) {
	oldest := inRegister(s.history[0])
	for i := 1; i < len(s.history); i++ {
		build.VMOVDQU(inRegister(s.history[i]), s.history[i-1])
	}
	build.VMOVDQU(or(or(shl(oldest, 8), code), notAnd(quiet, splat(codeCapture))), s.history[3])
	repeats := and(emit(build.VPCMPEQB, lowByteEverywhere(code), oldest), quiet)
	build.VMOVDQU(and(emit(build.VPSUBB, repeats, inRegister(s.runs)), repeats), s.runs)
	build.VMOVDQU(pick(quiet, add(s.quietLeft, splat(all)), s.quietLimit), s.quietLeft)
}
