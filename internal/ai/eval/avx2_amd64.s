// The two loops of pieces.go, with a row in one register, and that of rows.go.

#include "textflag.h"

#define SEEN 0
#define SEES 4

TEXT ·updateAVX2(SB), NOSPLIT, $0-88
	MOVQ    after+0(FP), DI
	MOVQ    before+8(FP), SI
	MOVQ    squares+16(FP), R8
	MOVL    others+24(FP), R9
	MOVQ    pairs+32(FP), R10
	MOVQ    mover+40(FP), R11
	MOVQ    victim+48(FP), R12
	MOVQ    from+56(FP), R13
	MOVQ    to+64(FP), R15
	MOVQ    start+72(FP), AX
	VMOVDQU (AX), Y0
	TESTL   R9, R9
	JZ      done

piece:
	TZCNTL  R9, AX          // its square; runs as BSF on older processors
	MOVBLZX (R8)(AX*1), BX

	// What the mover sees of it.
	MOVL   SEES(R11)(BX*8), CX
	ADDL   SEES(R15)(AX*8), CX
	VPADDW (R10)(CX*1), Y0, Y0

	// What it sees come, be taken and leave.
	MOVL    SEEN(R11)(BX*8), CX
	MOVL    SEEN(R12)(BX*8), BX
	MOVL    SEEN(R15)(AX*8), DX
	ADDL    DX, BX
	ADDL    CX, DX
	ADDL    SEEN(R13)(AX*8), CX
	SHLL    $5, AX
	VMOVDQU (SI)(AX*1), Y1
	VPADDW  (R10)(DX*1), Y1, Y1
	VPSUBW  (R10)(BX*1), Y1, Y1
	VPSUBW  (R10)(CX*1), Y1, Y1
	VMOVDQU Y1, (DI)(AX*1)

	LEAL -1(R9), AX
	ANDL AX, R9
	JNZ  piece

done:
	MOVQ    own+80(FP), AX
	VMOVDQU Y0, (AX)
	VZEROUPPER
	RET

#define BIAS 0
#define WEIGHTS 32

TEXT ·situationAVX2(SB), NOSPLIT, $0-44
	MOVQ  sums+0(FP), SI
	MOVQ  squares+8(FP), R8
	MOVL  occupied+16(FP), R9
	MOVQ  last+24(FP), R10
	MOVQ  gain+32(FP), R11
	VPXOR Y0, Y0, Y0
	VPXOR Y3, Y3, Y3
	TESTL R9, R9
	JZ    total

piece:
	TZCNTL       R9, AX
	MOVBLZX      (R8)(AX*1), BX
	VPBROADCASTW (R11)(BX*2), Y2
	SHLL         $5, AX
	SHLL         $6, BX
	VMOVDQU      (SI)(AX*1), Y1
	VPADDW       BIAS(R10)(BX*1), Y1, Y1
	VPMAXSW      Y3, Y1, Y1
	VPMULHRSW    WEIGHTS(R10)(BX*1), Y2, Y2
	VPMADDWD     Y2, Y1, Y1
	VPADDD       Y1, Y0, Y0

	LEAL -1(R9), AX
	ANDL AX, R9
	JNZ  piece

total:
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0x4e, X0, X1
	VPADDD       X1, X0, X0
	VPSHUFD      $0xb1, X0, X1
	VPADDD       X1, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+40(FP)
	VZEROUPPER
	RET

#define EACH_PART(do) do(0, Y0); do(32, Y1); do(64, Y2); do(96, Y3); do(128, Y4); do(160, Y5); do(192, Y6); do(224, Y7)
#define LOAD(at, part) VMOVUPS at(DI), part
#define ADD(at, part) VADDPS at(AX), part, part
#define STORE(at, part) VMOVUPS part, at(DI)

TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-32
	MOVQ sum+0(FP), DI
	MOVQ rows_base+8(FP), SI
	MOVQ rows_len+16(FP), CX
	EACH_PART(LOAD)
	JMP  next

row:
	MOVQ (SI), AX
	ADDQ $8, SI
	EACH_PART(ADD)

next:
	DECQ CX
	JGE  row
	EACH_PART(STORE)
	VZEROUPPER
	RET
