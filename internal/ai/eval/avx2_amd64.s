// The loops of sight.go, pieces.go and policy.go, with a row in two registers.

#include "textflag.h"

#define SEEN 0
#define SEES 4

// FIRST_PIECE leaves R9's first square in AX, and its piece in BX. TZCNT runs as BSF on older processors.
#define FIRST_PIECE TZCNTL R9, AX; MOVBLZX (R8)(AX*1), BX
#define DROP_PIECE LEAL -1(R9), AX; ANDL AX, R9

// TOTAL leaves the sum of Y0's eight integers in AX.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0xb1, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVD        X0, AX

TEXT ·seeAVX2(SB), NOSPLIT, $0-52
	MOVQ    sum+0(FP), DI
	MOVQ    start+8(FP), SI
	MOVQ    pairs+16(FP), R10
	MOVQ    observer+24(FP), R11
	MOVQ    from+32(FP), R13
	MOVQ    squares+40(FP), R8
	MOVL    others+48(FP), R9
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	TESTL   R9, R9
	JZ      done

piece:
	FIRST_PIECE
	MOVL   SEES(R11)(BX*8), CX
	ADDL   SEES(R13)(AX*8), CX
	VPADDW (R10)(CX*1), Y0, Y0
	VPADDW 32(R10)(CX*1), Y1, Y1
	DROP_PIECE
	JNZ    piece

done:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VZEROUPPER
	RET

// A piece sees the mover come (DX) and leave (CX), and the victim go (BX).
#define UPDATE(half) \
	VMOVDQU half(SI)(AX*1), Y1;      \
	VPADDW  half(R10)(DX*1), Y1, Y1; \
	VPSUBW  half(R10)(BX*1), Y1, Y1; \
	VPSUBW  half(R10)(CX*1), Y1, Y1; \
	VMOVDQU Y1, half(DI)(AX*1)

TEXT ·updateAVX2(SB), NOSPLIT, $0-72
	MOVQ  after+0(FP), DI
	MOVQ  before+8(FP), SI
	MOVQ  squares+16(FP), R8
	MOVL  others+24(FP), R9
	MOVQ  pairs+32(FP), R10
	MOVQ  mover+40(FP), R11
	MOVQ  victim+48(FP), R12
	MOVQ  from+56(FP), R13
	MOVQ  to+64(FP), R15
	TESTL R9, R9
	JZ    done

piece:
	FIRST_PIECE
	MOVL SEEN(R11)(BX*8), CX
	MOVL SEEN(R12)(BX*8), BX
	MOVL SEEN(R15)(AX*8), DX
	ADDL DX, BX
	ADDL CX, DX
	ADDL SEEN(R13)(AX*8), CX
	SHLL $6, AX
	UPDATE(0)
	UPDATE(32)
	DROP_PIECE
	JNZ  piece

done:
	VZEROUPPER
	RET

#define BIAS 0
#define WEIGHTS 64

// Y2 is the piece's gain, and Y3 is zero.
#define ADD_TRAITS(half, traits) \
	VMOVDQU   half(SI)(AX*1), Y1;                \
	VPADDW    (BIAS+half)(R10)(BX*1), Y1, Y1;    \
	VPMAXSW   Y3, Y1, Y1;                        \
	VPMULHRSW (WEIGHTS+half)(R10)(BX*1), Y2, Y5; \
	VPMADDWD  Y5, Y1, Y1;                        \
	VPADDD    Y1, traits, traits

#define STORE_TRAITS(half, traits) VCVTDQ2PS traits, Y1; VMULPS Y2, Y1, Y1; VMOVUPS Y1, half(DI)

TEXT ·sumUpAVX2(SB), NOSPLIT, $0-60
	MOVQ  traits+0(FP), DI
	MOVQ  sums+8(FP), SI
	MOVQ  squares+16(FP), R8
	MOVL  faceUp+24(FP), R9
	MOVQ  last+32(FP), R10
	MOVQ  gain+40(FP), R11
	VPXOR Y0, Y0, Y0
	VPXOR Y3, Y3, Y3
	VPXOR Y4, Y4, Y4
	TESTL R9, R9
	JZ    done

piece:
	FIRST_PIECE
	VPBROADCASTW (R11)(BX*2), Y2
	SHLL         $6, AX
	SHLL         $7, BX
	ADD_TRAITS(0, Y0)
	ADD_TRAITS(32, Y4)
	DROP_PIECE
	JNZ          piece

done:
	VBROADCASTSS scale+48(FP), Y2
	STORE_TRAITS(0, Y0)
	STORE_TRAITS(32, Y4)
	VPADDD       Y4, Y0, Y0
	TOTAL
	MOVL         AX, ret+56(FP)
	VZEROUPPER
	RET

TEXT ·outputAVX2(SB), NOSPLIT, $0-20
	MOVQ     sum+0(FP), SI
	MOVQ     weights+8(FP), DI
	VPXOR    Y3, Y3, Y3
	VPMAXSW  (SI), Y3, Y0
	VPMAXSW  32(SI), Y3, Y1
	VPMADDWD (DI), Y0, Y0
	VPMADDWD 32(DI), Y1, Y1
	VPADDD   Y1, Y0, Y0
	TOTAL
	MOVL     AX, ret+16(FP)
	VZEROUPPER
	RET
