// The loop of adam.go.

#include "go_asm.h"
#include "textflag.h"

// STEP has the slopes in Y0, where they are not zero in Y1, the means in Y2 and the squares in Y3.
#define STEP(at) \
	VMOVUPS   at(SI)(AX*4), Y0; \
	VMOVUPS   Y15, at(SI)(AX*4); \
	VCMPPS    $4, Y15, Y0, Y1; \
	VMOVUPS   at(R8)(AX*4), Y4; \
	VMULPS    Y4, Y7, Y2; \
	VMULPS    Y0, Y8, Y5; \
	VADDPS    Y5, Y2, Y2; \
	VBLENDVPS Y1, Y2, Y4, Y4; \
	VMOVUPS   Y4, at(R8)(AX*4); \
	VMOVUPS   at(R9)(AX*4), Y4; \
	VMULPS    Y4, Y9, Y3; \
	VMULPS    Y0, Y10, Y5; \
	VMULPS    Y0, Y5, Y5; \
	VADDPS    Y5, Y3, Y3; \
	VBLENDVPS Y1, Y3, Y4, Y4; \
	VMOVUPS   Y4, at(R9)(AX*4); \
	VSQRTPS   Y3, Y3; \
	VADDPS    Y13, Y3, Y3; \
	VMULPS    Y12, Y2, Y2; \
	VDIVPS    Y3, Y2, Y2; \
	VMOVUPS   at(DI)(AX*4), Y4; \
	VMULPS    Y4, Y11, Y5; \
	VSUBPS    Y2, Y5, Y5; \
	VMULPS    Y5, Y5, Y6; \
	VCMPPS    $1, Y14, Y6, Y6; \
	VANDPS    Y6, Y1, Y1; \
	VBLENDVPS Y1, Y5, Y4, Y4; \
	VMOVUPS   Y4, at(DI)(AX*4)

TEXT ·adamAVX2(SB), NOSPLIT, $0-68
	MOVQ         gradient_base+0(FP), SI
	MOVQ         gradient_len+8(FP), DX
	MOVQ         weights+24(FP), DI
	MOVQ         means+32(FP), R8
	MOVQ         squares+40(FP), R9
	MOVQ         a+48(FP), AX
	VBROADCASTSS Adam_MeanMemory(AX), Y7
	VBROADCASTSS meanShare+56(FP), Y8
	VBROADCASTSS Adam_SquareMemory(AX), Y9
	VBROADCASTSS squareShare+60(FP), Y10
	VBROADCASTSS Adam_Kept(AX), Y11
	VBROADCASTSS Adam_Stride(AX), Y12
	VBROADCASTSS Adam_Damping(AX), Y13
	VBROADCASTSS limitSquared+64(FP), Y14
	VXORPS       Y15, Y15, Y15
	XORQ         AX, AX

block:
	// Of a block that the batch did not touch, only the gradient is read.
	VMOVUPS (SI)(AX*4), Y0
	VORPS   32(SI)(AX*4), Y0, Y0
	VORPS   64(SI)(AX*4), Y0, Y0
	VORPS   96(SI)(AX*4), Y0, Y0
	VPTEST  Y0, Y0
	JEQ     next
	STEP(0)
	STEP(32)
	STEP(64)
	STEP(96)

next:
	ADDQ $32, AX
	CMPQ AX, DX
	JLT  block
	VZEROUPPER
	RET
