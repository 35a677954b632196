package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

const (
	fileA = 0x11111111
	fileB = fileA << 1
	fileC = fileA << 2
	fileD = fileA << 3
	all   = 0xffffffff
)

// candidates returns the moves to choose among: up, down, right and left.
func candidates(s *state, b board, random vec) [4]vec {
	s.storeBoard(b) // play reads it back, which frees five registers meanwhile
	cannons := notAnd(or(b.rank[1], b.rank[2]), and(b.own, b.rank[0]))
	s.cannons = local(cannons)
	takers := xor(b.own, cannons)
	ordinary := or(xor(b.rank[0], b.rank[1]), xor(b.rank[1], b.rank[2]))
	up, down := adjacentCaptures(b, takers, ordinary, 4)
	right, left := adjacentCaptures(b, takers, ordinary, 1)

	occupied := or(or(b.own, b.enemy), s.faceDown)
	s.occupied = local(occupied)
	empty := xor(occupied, splat(all))
	right, left = and(right, splat(all^fileA)), and(left, splat(all^fileD))

	build.Comment("Add the cannons' screens, if any lane has a cannon.")
	build.VPTEST(cannons, cannons)
	build.JZ(operand.LabelRef("no_cannon"))
	jumpUp, jumpDown := verticalScreens(cannons, b.enemy, empty)
	build.VPOR(jumpUp, up, up)
	build.VPOR(jumpDown, down, down)
	jumpRight, jumpLeft := horizontalScreens(cannons, b.enemy, empty)
	build.VPOR(jumpRight, right, right)
	build.VPOR(jumpLeft, left, left)
	build.Label("no_cannon")

	capturesOnly := notAnd(isZero(or(or(right, left), or(up, down))), signMask(random))
	open := notAnd(capturesOnly, empty)
	build.Comment("Add the steps, unless the coin chose captures.")
	return [4]vec{
		or(up, and(shl(b.own, 4), open)),
		or(down, and(shr(b.own, 4), open)),
		or(right, and(and(shl(b.own, 1), splat(all^fileA)), open)),
		or(left, and(and(shr(b.own, 1), splat(all^fileD)), open)),
	}
}

// adjacentCaptures returns the victims along one axis. ordinary holds the
// pieces that are neither king nor pawn.
func adjacentCaptures(b board, takers, ordinary vec, stride int) (forward, backward vec) {
	differ, wins := xor(b.rank[0], shr(b.rank[0], stride)), b.rank[0]
	for _, plane := range b.rank[1:] {
		differs := xor(plane, shr(plane, stride))
		differ, wins = or(differ, differs), xor(wins, and(xor(wins, plane), differs))
	}
	loses := xor(wins, or(ordinary, shr(ordinary, stride)))
	forward = and(shl(notAnd(and(differ, loses), takers), stride), b.enemy)
	backward = notAnd(notAnd(loses, differ), and(shr(takers, stride), b.enemy))
	return forward, backward
}

func verticalScreens(cannons, enemy, empty vec) (up, down vec) {
	two := and(empty, shr(empty, 4))
	gaps := []vec{empty, two, and(two, shr(two, 8))}
	seenUp := func(pieces vec) vec {
		seen := shl(pieces, 4)
		for i, gap := range gaps {
			seen = or(seen, shl(and(seen, gap), 4<<i))
		}
		return seen
	}
	seenDown := func(pieces vec) vec {
		for i, gap := range gaps {
			pieces = or(pieces, and(shr(pieces, 4<<i), gap))
		}
		return shr(pieces, 4)
	}
	return notAnd(empty, and(seenUp(cannons), seenDown(enemy))), notAnd(empty, and(seenDown(cannons), seenUp(enemy)))
}

func horizontalScreens(cannons, enemy, empty vec) (right, left vec) {
	seen := func(pieces, gap vec, shift func(vec, int) vec) vec {
		next := shift(pieces, 1)
		return or(next, shift(and(next, gap), 1))
	}
	gapB, gapC := and(empty, splat(fileB)), and(empty, splat(fileC))
	screens := notAnd(empty, splat(fileB|fileC))
	right = and(and(seen(cannons, gapB, shl), screens), seen(enemy, gapC, shr))
	left = and(and(seen(cannons, gapC, shr), screens), seen(enemy, gapB, shl))
	return right, left
}
