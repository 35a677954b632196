// The loops of vector.go.

#include "textflag.h"
#include "block_amd64.h"

#define NEXT_BLOCK ADDQ $128, DI; ADDQ $128, SI; SUBQ $32, DX

TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), DX
	MOVQ table_base+24(FP), SI
	MOVQ starts_base+48(FP), R8
	MOVQ starts_len+56(FP), R9

block:
	EACH_PART(LOAD)
	XORQ CX, CX
	JMP  test

row:
	MOVL (R8)(CX*4), AX
	LEAQ (SI)(AX*4), AX
	EACH_PART(ADD)
	INCQ CX

test:
	CMPQ CX, R9
	JLT  row
	EACH_PART(STORE)
	NEXT_BLOCK
	JGT  block
	VZEROUPPER
	RET

TEXT ·scatterAVX2(SB), NOSPLIT, $0-72
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), DX
	MOVQ table_base+24(FP), SI
	MOVQ starts_base+48(FP), R8
	MOVQ starts_len+56(FP), R9

block:
	EACH_PART(LOAD)
	XORQ CX, CX
	JMP  test

row:
	MOVL (R8)(CX*4), AX
	LEAQ (SI)(AX*4), AX
	EACH_PART(ADD_TO)
	INCQ CX

test:
	CMPQ CX, R9
	JLT  row
	NEXT_BLOCK
	JGT  block
	VZEROUPPER
	RET

TEXT ·combineAVX2(SB), NOSPLIT, $0-72
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), DX
	MOVQ matrix_base+24(FP), SI
	MOVQ factors_base+48(FP), R8
	MOVQ factors_len+56(FP), R9
	MOVQ DX, R10

block:
	EACH_PART(LOAD)
	XORQ CX, CX
	MOVQ SI, AX
	JMP  test

row:
	VBROADCASTSS (R8)(CX*4), Y4
	EACH_PART(ADD_SCALED)
	LEAQ (AX)(R10*4), AX
	INCQ CX

test:
	CMPQ CX, R9
	JLT  row
	EACH_PART(STORE)
	NEXT_BLOCK
	JGT  block
	VZEROUPPER
	RET

TEXT ·spreadAVX2(SB), NOSPLIT, $0-72
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), DX
	MOVQ matrix_base+24(FP), SI
	MOVQ factors_base+48(FP), R8
	MOVQ factors_len+56(FP), R9
	MOVQ DX, R10

block:
	EACH_PART(LOAD)
	XORQ CX, CX
	MOVQ SI, AX
	JMP  test

row:
	VBROADCASTSS (R8)(CX*4), Y4
	EACH_PART(ADD_SCALED_TO)
	LEAQ (AX)(R10*4), AX
	INCQ CX

test:
	CMPQ CX, R9
	JLT  row
	NEXT_BLOCK
	JGT  block
	VZEROUPPER
	RET

#define ADD_PRODUCT(at, unused) VMOVUPS at(DI)(AX*4), Y1; VMULPS at(SI), Y1, Y1; VADDPS Y1, Y0, Y0

TEXT ·dotsAVX2(SB), NOSPLIT, $0-72
	MOVQ row_base+0(FP), DI
	MOVQ row_len+8(FP), DX
	MOVQ matrix_base+24(FP), SI
	MOVQ products_base+48(FP), R8
	MOVQ products_len+56(FP), R9
	JMP  test

row:
	VXORPS Y0, Y0, Y0
	XORQ   AX, AX

block:
	EACH_PART(ADD_PRODUCT)
	ADDQ $128, SI
	ADDQ $32, AX
	CMPQ AX, DX
	JLT  block

	SUM_LANES(Y0, X0)
	VMOVSS X0, (R8)
	ADDQ   $4, R8

test:
	DECQ R9
	JGE  row
	VZEROUPPER
	RET

#define MASK(at, part) VCMPPS $1, at(SI), Y4, part; VANDPS at(DI), part, part; STORE(at, part)

TEXT ·maskAVX2(SB), NOSPLIT, $0-48
	MOVQ   row_base+0(FP), DI
	MOVQ   row_len+8(FP), DX
	MOVQ   units_base+24(FP), SI
	VXORPS Y4, Y4, Y4

block:
	EACH_PART(MASK)
	NEXT_BLOCK
	JGT block
	VZEROUPPER
	RET

#define MULTIPLY(at, part) VMOVUPS at(SI), part; VMULPS at(AX), part, part; STORE(at, part)

TEXT ·multiplyAVX2(SB), NOSPLIT, $0-72
	MOVQ products_base+0(FP), DI
	MOVQ products_len+8(FP), DX
	MOVQ a_base+24(FP), SI
	MOVQ b_base+48(FP), AX

block:
	EACH_PART(MULTIPLY)
	ADDQ $128, AX
	NEXT_BLOCK
	JGT  block
	VZEROUPPER
	RET

#define NOTE_POSITIVE(at, unused) VCMPPS $1, at(R8), Y7, Y0; VMOVMSKPS Y0, AX; SHLL $(at/4), AX; ORL AX, CX
#define BACKWARD(at, part) LOAD(at, part); VMULPS at(SI), part, Y1; VADDPS Y1, Y8, Y8; ADD_SCALED_TO(at, part)

TEXT ·backwardAVX2(SB), NOSPLIT, $0-72
	MOVQ   units_base+0(FP), R8
	MOVQ   units_len+8(FP), R9
	MOVQ   slopes_len+32(FP), R10
	MOVQ   before+48(FP), R11
	XORQ   R12, R12 // the units that are done
	VXORPS Y7, Y7, Y7

units:
	XORL  CX, CX
	EACH_PART(NOTE_POSITIVE)
	TESTL CX, CX
	JEQ   next

unit:
	TZCNTL       CX, BX
	VBROADCASTSS (R8)(BX*4), Y4
	ADDQ         R12, BX
	MOVQ         BX, AX
	IMULQ        R10, AX
	SHLQ         $2, AX
	MOVQ         AX, SI
	ADDQ         matrix+56(FP), SI
	ADDQ         gradient+64(FP), AX
	MOVQ         slopes_base+24(FP), DI
	MOVQ         R10, DX
	VXORPS       Y8, Y8, Y8

block:
	BACKWARD(0, Y0)
	BACKWARD(32, Y0)
	BACKWARD(64, Y0)
	BACKWARD(96, Y0)
	ADDQ   $128, AX
	NEXT_BLOCK
	JGT    block
	SUM_LANES(Y8, X8)
	VMOVSS X8, (R11)(BX*4)
	BLSRL  CX, CX
	JNE    unit

next:
	ADDQ $128, R8
	ADDQ $32, R12
	CMPQ R12, R9
	JLT  units
	VZEROUPPER
	RET
