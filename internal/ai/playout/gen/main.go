// Command gen writes the AVX2 playout kernel. It follows ../portable.go step by
// step, with one game in each 32-bit lane; that file explains the method.
//
// It is a module of its own, so that only those who change the kernel need avo.
package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	build.TEXT("advanceAVX2", build.NOSPLIT,
		"func(l *struct{}, random []uint32, trace []struct{}) (steps int, over, stuck uint32)")
	games := newState(build.Load(build.Param("l"), build.GP64()))
	random := operand.Mem{Base: build.Load(build.Param("random").Base(), build.GP64())}
	trace := operand.Mem{Base: build.Load(build.Param("trace").Base(), build.GP64())}
	limit := build.Load(build.Param("trace").Len(), build.GP64())
	steps, over, stuck := build.GP64(), build.GP32(), build.GP32()
	build.XORQ(steps, steps)
	b := games.loadBoard()

	build.Label("step")
	build.Comment("List the candidates.")
	sets := candidates(games, b, random)
	build.Comment("Choose one, and find the games that are over.")
	chosen := choose(sets, random, func(total vec) { games.findOver(total, over, stuck) })
	build.Comment("Play it.")
	play(games, b, chosen, trace)

	build.ADDQ(operand.Imm(vectorSize), random.Base)
	build.ADDQ(operand.Imm(2*vectorSize), trace.Base)
	build.INCQ(steps)
	build.TESTL(over, over)
	build.JNZ(operand.LabelRef("done"))
	build.CMPQ(steps, limit)
	build.JLT(operand.LabelRef("step"))

	build.Label("done")
	games.storeBoard(b)
	build.ANDL(over, stuck)
	for i, result := range []reg.Register{steps, over, stuck} {
		build.Store(result, build.ReturnIndex(i))
	}
	build.VZEROUPPER()
	build.RET()
	build.Generate()
}
