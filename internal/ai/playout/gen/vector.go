package main

import (
	"encoding/binary"
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
)

// vec is eight 32-bit lanes, in a register or in memory. The operations below
// each emit one instruction and return its result in a new register.
type vec = operand.Op

const vectorSize = 32

func emit(instruction func(...operand.Op), sources ...operand.Op) vec {
	result := build.YMM()
	instruction(append(sources, result)...)
	return result
}

func emit3(instruction func(a, b, result operand.Op), a, b operand.Op) vec {
	result := build.YMM()
	instruction(a, inRegister(b), result)
	return result
}

func inRegister(v vec) vec {
	if !operand.IsMem(v) {
		return v
	}
	result := build.YMM()
	build.VMOVDQU(v, result)
	return result
}

// In the operations of two vectors, y may stay in memory at no cost.
func and(x, y vec) vec     { return emit3(build.VPAND, y, x) }
func or(x, y vec) vec      { return emit3(build.VPOR, y, x) }
func xor(x, y vec) vec     { return emit3(build.VPXOR, y, x) }
func notAnd(x, y vec) vec  { return emit3(build.VPANDN, y, x) } // ^x & y
func add(x, y vec) vec     { return emit(build.VPADDD, y, inRegister(x)) }
func sub(x, y vec) vec     { return emit(build.VPSUBD, y, inRegister(x)) }
func mul(x, y vec) vec     { return emit(build.VPMULLD, y, inRegister(x)) }
func equal(x, y vec) vec   { return emit(build.VPCMPEQD, y, inRegister(x)) }
func greater(x, y vec) vec { return emit(build.VPCMPGTD, y, inRegister(x)) }
func shlBy(x, y vec) vec   { return emit(build.VPSLLVD, y, inRegister(x)) }
func shrBy(x, y vec) vec   { return emit(build.VPSRLVD, y, inRegister(x)) }
func lookUp(x, y vec) vec  { return emit(build.VPSHUFB, y, inRegister(x)) } // x[y], by bytes
func isZero(x vec) vec     { return equal(x, splat(0)) }
func shl(x vec, n int) vec { return emit(build.VPSLLD, operand.U8(n), inRegister(x)) }
func shr(x vec, n int) vec { return emit(build.VPSRLD, operand.U8(n), inRegister(x)) }
func signMask(x vec) vec   { return emit(build.VPSRAD, operand.U8(31), inRegister(x)) }
func lowByteEverywhere(x vec) vec {
	return lookUp(x, table("spread", [16]byte{0, 0, 0, 0, 4, 4, 4, 4, 8, 8, 8, 8, 12, 12, 12, 12}))
}

// pick returns yes where mask is set, and no elsewhere.
func pick(mask, yes, no vec) vec {
	result := build.YMM()
	build.VBLENDVPS(inRegister(mask), yes, inRegister(no), result)
	return result
}

// local keeps a vector on the stack: there are 16 registers, and avo never spills.
func local(v vec) vec {
	slot := build.AllocLocal(vectorSize)
	build.VMOVDQU(v, slot)
	return slot
}

var constants = map[string]operand.Mem{}

// splat returns a constant with the same value in every lane.
func splat(value uint32) vec {
	var half [16]byte
	for i := 0; i < len(half); i += 4 {
		binary.LittleEndian.PutUint32(half[i:], value)
	}
	return table(fmt.Sprintf("x%08x", value), half)
}

// table returns a constant with the same bytes in both halves.
func table(name string, half [16]byte) vec {
	if _, known := constants[name]; !known {
		constants[name] = build.GLOBL(name, build.RODATA|build.NOPTR)
		for offset := 0; offset < vectorSize; offset += 8 {
			build.DATA(offset, operand.U64(binary.LittleEndian.Uint64(half[offset%16:])))
		}
	}
	return constants[name]
}
