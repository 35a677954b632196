// The loops of sight.go, pieces.go, material.go and policy.go, with a row in two registers.

#include "go_asm.h"
#include "textflag.h"

#define SEEN 0
#define SEES 4

// FIRST_PIECE leaves R9's first square in AX, and its piece in BX. TZCNT runs as BSF on older processors.
#define FIRST_PIECE TZCNTL R9, AX; MOVBLZX (R8)(AX*1), BX
#define DROP_PIECE LEAL -1(R9), AX; ANDL AX, R9

// TOTAL leaves the sum of Y0's eight integers in AX, and in each lane of X0.
#define TOTAL \
	VEXTRACTI128 $1, Y0, X1;    \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0x4e, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VPSHUFD      $0xb1, X0, X1; \
	VPADDD       X1, X0, X0;    \
	VMOVD        X0, AX

TEXT ·seeAVX2(SB), NOSPLIT, $0-60
	MOVQ    sum+0(FP), DI
	MOVQ    start+8(FP), SI
	MOVQ    more+16(FP), DX
	MOVQ    pairs+24(FP), R10
	MOVQ    observer+32(FP), R11
	MOVQ    from+40(FP), R13
	MOVQ    squares+48(FP), R8
	MOVL    others+56(FP), R9
	VMOVDQU (SI), Y0
	VMOVDQU 32(SI), Y1
	VPADDW  (DX), Y0, Y0
	VPADDW  32(DX), Y1, Y1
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

TEXT ·updateAVX2(SB), NOSPLIT, $0-96
	MOVQ       next+88(FP), AX
	PREFETCHT0 (AX)
	PREFETCHT0 64(AX)
	PREFETCHT0 128(AX)
	MOVQ       start+80(FP), AX
	VMOVDQU    (AX), Y2
	VMOVDQU    32(AX), Y3
	MOVQ       after+0(FP), DI
	MOVQ       before+8(FP), SI
	MOVQ       squares+16(FP), R8
	MOVL       others+24(FP), R9
	MOVQ       pairs+32(FP), R10
	MOVQ       mover+40(FP), R11
	MOVQ       victim+48(FP), R12
	MOVQ       from+56(FP), R13
	MOVQ       to+64(FP), R15
	TESTL      R9, R9
	JZ         done

piece:
	// Both halves of a link are added at once. The upper one is what the mover sees.
	FIRST_PIECE
	MOVQ   (R11)(BX*8), CX
	MOVL   SEEN(R12)(BX*8), BX
	MOVQ   (R15)(AX*8), R14
	ADDL   R14, BX
	ADDQ   CX, R14
	MOVL   R14, DX
	SHRQ   $32, R14
	ADDL   SEEN(R13)(AX*8), CX
	SHLL   $6, AX
	UPDATE(0)
	UPDATE(32)
	VPADDW (R10)(R14*1), Y2, Y2
	VPADDW 32(R10)(R14*1), Y3, Y3
	DROP_PIECE
	JNZ    piece

done:
	MOVQ    moved+72(FP), AX
	VMOVDQU Y2, (AX)
	VMOVDQU Y3, 32(AX)
	VZEROUPPER
	RET

#define EACH_PART(do) do(0, Y0); do(32, Y1); do(64, Y2); do(96, Y3); do(128, Y4); do(160, Y5); do(192, Y6); do(224, Y7)
#define LOAD_HEADS(at, part) VMOVUPS at(DI), part
#define STORE_HEADS(at, part) VMOVUPS part, at(DI)
#define ADD_SCALED(at, part) VMULPS at(SI)(AX*1), Y8, Y9; VADDPS Y9, part, part

// MARK_UNITS shifts eight bits into R9, one for each unit that is positive.
#define MARK_UNITS(at) VCMPPS $1, at(DX), Y10, Y9; VMOVMSKPS Y9, AX; SHLQ $8, R9; ORQ AX, R9

TEXT ·headsAVX2(SB), NOSPLIT, $0-24
	MOVQ   heads+0(FP), DI
	MOVQ   weights+8(FP), SI
	MOVQ   units+16(FP), DX
	MOVQ   $2, CX
	VXORPS Y10, Y10, Y10
	EACH_PART(LOAD_HEADS)

half:
	XORL  R9, R9
	MARK_UNITS(160)
	MARK_UNITS(128)
	MARK_UNITS(96)
	MARK_UNITS(64)
	MARK_UNITS(32)
	MARK_UNITS(0)
	JZ    next

unit:
	TZCNTQ       R9, AX
	VBROADCASTSS (DX)(AX*4), Y8
	SHLL         $8, AX
	EACH_PART(ADD_SCALED)
	LEAQ         -1(R9), AX
	ANDQ         AX, R9
	JNZ          unit

next:
	ADDQ $(const_Hidden/2*4), DX
	ADDQ $(const_Hidden/2*const_NumHeads*4), SI
	DECQ CX
	JNZ  half
	EACH_PART(STORE_HEADS)
	VZEROUPPER
	RET

#define BIAS 0
#define WEIGHTS 64

// Y2 is the piece's gain, and Y15 is zero.
#define ADD_TRAITS(half, traits) \
	VMOVDQU   half(SI)(AX*1), Y1;                \
	VPADDW    (BIAS+half)(R10)(BX*1), Y1, Y1;    \
	VPMAXSW   Y15, Y1, Y1;                       \
	VPMULHRSW (WEIGHTS+half)(R10)(BX*1), Y2, Y5; \
	VPMADDWD  Y5, Y1, Y1;                        \
	VPADDD    Y1, traits, traits

#define STORE_TRAITS(half, traits) VCVTDQ2PS traits, Y1; VMULPS Y14, Y1, Y1; VMOVUPS Y1, half(SP)

// The second layer's units are in Y6 to Y9.
#define EACH_UNITS(do, arg) do(arg, 0, Y6); do(arg, 32, Y7); do(arg, 64, Y8); do(arg, 96, Y9)
#define START(quiet, at, units) VMOVUPS (verdict_mixed+at)(R11), units; VADDPS at(quiet), units, units
#define MIX_IN(trait, at, units) VMULPS (128*trait+at)(SI), Y2, Y1; VADDPS Y1, units, units
#define RECTIFY(zero, at, units) VMAXPS zero, units, units
#define MIX(trait) VBROADCASTSS (4*trait)(SP), Y2; EACH_UNITS(MIX_IN, trait)
#define MIX4(trait) MIX(trait); MIX((trait+1)); MIX((trait+2)); MIX((trait+3))

// DOT leaves in an X register four numbers that add up to a head's logit.
#define DOT(head, y, x) \
	VMULPS       (128*head)(SI), Y6, y;     \
	VMULPS       (128*head+32)(SI), Y7, Y5; \
	VADDPS       Y5, y, y;                  \
	VMULPS       (128*head+64)(SI), Y8, Y5; \
	VADDPS       Y5, y, y;                  \
	VMULPS       (128*head+96)(SI), Y9, Y5; \
	VADDPS       Y5, y, y;                  \
	VEXTRACTF128 $1, y, X5;                 \
	VADDPS       X5, x, x

#define CLAMP_TO_ONE(x) VMAXPS X15, x, x; VMINPS X13, x, x

TEXT ·forecastAVX2(SB), NOSPLIT, $64-84
	MOVQ  sums+16(FP), SI
	MOVQ  squares+24(FP), R8
	MOVL  faceUp+32(FP), R9
	MOVQ  last+40(FP), R10
	MOVQ  v+48(FP), R11
	VPXOR Y0, Y0, Y0
	VPXOR Y4, Y4, Y4
	VPXOR Y15, Y15, Y15
	TESTL R9, R9
	JZ    mix

piece:
	FIRST_PIECE
	VPBROADCASTW verdict_gains(R11)(BX*2), Y2
	SHLL         $6, AX
	SHLL         $7, BX
	ADD_TRAITS(0, Y0)
	ADD_TRAITS(32, Y4)
	DROP_PIECE
	JNZ          piece

mix:
	VBROADCASTSS ·constants+kernelConstants_traitScale(SB), Y14
	STORE_TRAITS(0, Y0)
	STORE_TRAITS(32, Y4)

	// X10 is what the logits have beside the second layer.
	VPADDD       Y4, Y0, Y0
	TOTAL
	VCVTDQ2PS    X0, X0
	VMULPS       X14, X0, X0
	VMULPS       ·SituationShares(SB), X0, X0
	VMOVSS       quiet+80(FP), X10
	VPSHUFD      $0x50, X10, X10
	VADDPS       verdict_logits(R11), X10, X10
	VADDPS       X0, X10, X10

	MOVQ quietMix+64(FP), DI
	MOVQ mix+56(FP), SI
	EACH_UNITS(START, DI)
	MIX4(0)
	MIX4(4)
	MIX4(8)
	MIX4(12)
	EACH_UNITS(RECTIFY, Y15)

	// Each head's four numbers a, b, c, d are added as (a+c) + (b+d).
	MOVQ      final+72(FP), SI
	DOT(0, Y0, X0)
	DOT(1, Y1, X1)
	DOT(2, Y2, X2)
	DOT(3, Y3, X3)
	VUNPCKLPS X1, X0, X4
	VUNPCKHPS X1, X0, X0
	VADDPS    X4, X0, X0
	VUNPCKLPS X3, X2, X4
	VUNPCKHPS X3, X2, X2
	VADDPS    X4, X2, X2
	VUNPCKLPD X2, X0, X4
	VUNPCKHPD X2, X0, X0
	VADDPS    X4, X0, X0
	VADDPS    X10, X0, X0

	// The sigmoids of the logits in X0 go to X1.
	VBROADCASTSS ·constants+kernelConstants_maxLogit(SB), X5
	VBROADCASTSS ·constants+kernelConstants_sigmoidSteps(SB), X6
	VSUBPS       X5, X15, X4
	VMAXPS       X4, X0, X1
	VMINPS       X5, X1, X1
	VADDPS       X5, X1, X1
	VMULPS       X6, X1, X1
	VCVTTPS2DQ   X1, X2
	VCVTDQ2PS    X2, X3
	VSUBPS       X3, X1, X1
	LEAQ         ·sigmoids(SB), SI
	VMOVD        X2, AX
	VPEXTRD      $1, X2, BX
	VPEXTRD      $2, X2, CX
	VPEXTRD      $3, X2, DX
	VMOVQ        (SI)(AX*4), X2
	VMOVHPS      (SI)(BX*4), X2, X2
	VMOVQ        (SI)(CX*4), X3
	VMOVHPS      (SI)(DX*4), X3, X3
	VSHUFPS      $0x88, X3, X2, X4
	VSHUFPS      $0xdd, X3, X2, X2
	VSUBPS       X4, X2, X2
	VMULPS       X2, X1, X1
	VADDPS       X4, X1, X1

	// The lowest two lanes are the mover's and the other's: certainties in X2, outlooks in X3 and leads in X4.
	VBROADCASTSS ·constants+kernelConstants_one(SB), X13
	VBROADCASTSS ·constants+kernelConstants_perLogit(SB), X5
	VMULPS       X5, X0, X2
	VADDPS       X13, X2, X3
	VMOVSS       verdict_lead(R11), X4
	VSUBPS       X4, X15, X5
	VUNPCKLPS    X5, X4, X4
	CLAMP_TO_ONE(X2)
	CLAMP_TO_ONE(X3)
	CLAMP_TO_ONE(X4)
	VUNPCKLPS    X2, X4, X4
	VSHUFPS      $0x48, X4, X1, X0
	VSHUFPS      $0xed, X4, X1, X1
	MOVQ         mover+0(FP), DI
	MOVQ         other+8(FP), SI
	VMOVUPS      X0, Prospect_Win(DI)
	VMOVUPS      X1, Prospect_Win(SI)
	VMOVSS       X3, Prospect_Outlook(DI)
	VEXTRACTPS   $1, X3, Prospect_Outlook(SI)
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
