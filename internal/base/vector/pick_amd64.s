// The loops of pick.go.

#include "go_asm.h"
#include "textflag.h"
#include "block_amd64.h"

// A Row has 1<<ROW_SHIFT bytes.
#define ROW_SHIFT 7

// OPEN_PICK loads the pick at BX, and leaves its places in CX.
#define OPEN_PICK \
	MOVQ Pick_Codes(BX), R8; \
	MOVQ Pick_ByCode(BX), R9; \
	MOVQ Pick_ByPlace(BX), R10; \
	MOVL Pick_Places(BX), CX

// NEXT_ROW takes the first place from CX, and leaves the start of its row in AX.
#define NEXT_ROW \
	TZCNTL  CX, DX; \
	MOVBLZX (R8)(DX*1), AX; \
	MOVL    (R9)(AX*4), AX; \
	ADDL    (R10)(DX*4), AX; \
	BLSRL   CX, CX

#define ADD_FIXED VPADDW (SI)(AX*2), Y0, Y0; VPADDW 32(SI)(AX*2), Y2, Y2
#define ADD_TO_PICKED(at, part) VADDPS at(SI)(AX*4), part, Y5; VMOVUPS Y5, at(SI)(AX*4)

// EACH_ROW counts on do to leave the flags alone.
#define EACH_ROW(do) \
	OPEN_PICK; \
	TESTL CX, CX; \
	JEQ   picked; \
row: \
	NEXT_ROW; \
	do; \
	JNE row; \
picked:

// ROW_AT points to the row of a table whose number is entry CX of a list.
#define ROW_AT(table, list, to) MOVL (list)(CX*4), to; SHLQ $ROW_SHIFT, to; ADDQ table, to

#define WIDEN(from, to) VPMOVSXWD from, to; VCVTDQ2PS to, to; VMULPS Y4, to, to
#define ADD_START(at, part) VADDPS at(DI), part, part

// SUM_PICKED leaves the row at DI, plus the picked rows of the table at SI, in Y0 to Y3.
#define SUM_PICKED \
	VPXOR        Y0, Y0, Y0; \
	VPXOR        Y2, Y2, Y2; \
	VBROADCASTSS scales<>+4(SB), Y4; \
	EACH_ROW(ADD_FIXED); \
	VEXTRACTI128 $1, Y0, X1; \
	VEXTRACTI128 $1, Y2, X3; \
	WIDEN(X0, Y0); \
	WIDEN(X1, Y1); \
	WIDEN(X2, Y2); \
	WIDEN(X3, Y3); \
	EACH_PART(ADD_START)

// FixedScale, and its inverse.
DATA  scales<>+0(SB)/4, $256.0
DATA  scales<>+4(SB)/4, $0.00390625
GLOBL scales<>(SB), RODATA|NOPTR, $8

TEXT ·fixAVX2(SB), NOSPLIT, $0-32
	MOVQ         rows_base+0(FP), SI
	MOVQ         rows_len+8(FP), DX
	MOVQ         table+24(FP), DI
	VBROADCASTSS scales<>+0(SB), Y4

half:
	VMULPS    (SI), Y4, Y0
	VMULPS    32(SI), Y4, Y1
	VCVTPS2DQ Y0, Y0
	VCVTPS2DQ Y1, Y1
	VPACKSSDW Y1, Y0, Y0
	VPERMQ    $0xd8, Y0, Y0
	VMOVDQU   Y0, (DI)
	ADDQ      $64, SI
	ADDQ      $32, DI
	SUBQ      $16, DX
	JGT       half
	VZEROUPPER
	RET

TEXT ·addPickedAVX2(SB), NOSPLIT, $0-32
	MOVQ start+8(FP), DI
	MOVQ table+16(FP), SI
	MOVQ pick+24(FP), BX
	SUM_PICKED
	MOVQ sum+0(FP), DI
	EACH_PART(STORE)
	VZEROUPPER
	RET

#define RECTIFY(unused, part) VMAXPS Y4, part, part

TEXT ·activateAVX2(SB), NOSPLIT, $0-40
	MOVQ   start+16(FP), DI
	MOVQ   table+24(FP), SI
	MOVQ   pick+32(FP), BX
	SUM_PICKED
	MOVQ   units+0(FP), DI
	MOVQ   total+8(FP), AX
	VXORPS Y4, Y4, Y4
	EACH_PART(RECTIFY)
	EACH_PART(STORE)
	EACH_PART(ADD_TO)
	VZEROUPPER
	RET

#define UNRECTIFY(at, part) VCMPPS $1, at(SI), Y4, part; VANDPS at(BX), part, part

TEXT ·unrectifyAVX2(SB), NOSPLIT, $0-32
	MOVQ   before+0(FP), DI
	MOVQ   total+8(FP), AX
	MOVQ   slopes+16(FP), BX
	MOVQ   units+24(FP), SI
	VXORPS Y4, Y4, Y4
	EACH_PART(UNRECTIFY)
	EACH_PART(STORE)
	EACH_PART(ADD_TO)
	VZEROUPPER
	RET

// The codes of a pick some way ahead are fetched early, since every address waits for them.
#define AHEAD 8

TEXT ·scatterPickedAVX2(SB), NOSPLIT, $0-56
	MOVQ rows_base+0(FP), DI
	MOVQ table+24(FP), SI
	MOVQ picks_base+32(FP), BX
	MOVQ picks_len+40(FP), R11
	JMP  test

pick:
	CMPQ       R11, $AHEAD
	JLT        fetched
	MOVQ       (AHEAD*Pick__size+Pick_Codes)(BX), AX
	PREFETCHT0 (AX)
	PREFETCHT0 31(AX)

fetched:
	EACH_PART(LOAD)
	EACH_ROW(EACH_PART(ADD_TO_PICKED))
	ADDQ $(1<<ROW_SHIFT), DI
	ADDQ $Pick__size, BX

test:
	DECQ R11
	JGE  pick
	VZEROUPPER
	RET

#define ADD_PRODUCT(at, part) LOAD(at, part); VMULPS at(AX), part, part; VADDPS part, Y4, Y4

TEXT ·dotsAtAVX2(SB), NOSPLIT, $0-88
	MOVQ products_base+0(FP), BX
	MOVQ products_len+8(FP), DX
	MOVQ a+24(FP), R8
	MOVQ inA_base+32(FP), R9
	MOVQ b+56(FP), R10
	MOVQ inB_base+64(FP), R11
	XORQ CX, CX
	JMP  test

pair:
	ROW_AT(R8, R9, DI)
	ROW_AT(R10, R11, AX)
	VXORPS Y4, Y4, Y4
	EACH_PART(ADD_PRODUCT)
	SUM_LANES(Y4, X4)
	VMOVSS X4, (BX)(CX*4)
	INCQ   CX

test:
	CMPQ CX, DX
	JLT  pair
	VZEROUPPER
	RET

TEXT ·combineAtAVX2(SB), NOSPLIT, $0-88
	MOVQ factors_base+0(FP), BX
	MOVQ factors_len+8(FP), DX
	MOVQ sums+24(FP), R8
	MOVQ inSums_base+32(FP), R9
	MOVQ rows+56(FP), R10
	MOVQ inRows_base+64(FP), R11
	XORQ CX, CX
	JMP  test

pair:
	ROW_AT(R8, R9, AX)
	ROW_AT(R10, R11, DI)
	VBROADCASTSS (BX)(CX*4), Y4
	EACH_PART(LOAD)
	EACH_PART(ADD_SCALED_TO)
	INCQ         CX

test:
	CMPQ CX, DX
	JLT  pair
	VZEROUPPER
	RET
