// What the loops share. They keep a block of a row in Y0 to Y3. It is loaded and stored
// at DI, and meets the same block of each other row at AX.

#define EACH_PART(do) do(0, Y0); do(32, Y1); do(64, Y2); do(96, Y3)
#define LOAD(at, part) VMOVUPS at(DI), part
#define STORE(at, part) VMOVUPS part, at(DI)
#define ADD(at, part) VADDPS at(AX), part, part
#define ADD_TO(at, part) VADDPS at(AX), part, Y5; VMOVUPS Y5, at(AX)
#define ADD_SCALED(at, part) VMULPS at(AX), Y4, Y5; VADDPS Y5, part, part
#define ADD_SCALED_TO(at, part) VMULPS part, Y4, Y6; ADD_TO(at, Y6)

#define SUM_LANES(whole, half) \
	VEXTRACTF128 $1, whole, X1; \
	VADDPS       X1, half, half; \
	VMOVHLPS     half, half, X1; \
	VADDPS       X1, half, half; \
	VMOVSHDUP    half, X1; \
	VADDSS       X1, half, half
