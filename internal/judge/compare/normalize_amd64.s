#include "textflag.h"

// SPREAD copies the low byte of AX to every byte of a register. X15 must be zero.
#define SPREAD(to) MOVQ AX, to; PSHUFB X15, to
#define CONSTANT(value, to) MOVL $value, AX; SPREAD(to)

// BETWEEN sets X1's bytes where X0's are from first to first+span.
#define BETWEEN(first, span) MOVO X0, X2; PSUBB first, X2; MOVO X2, X1; PMINUB span, X1; PCMPEQB X2, X1

// PACK appends the low eight bytes of X0, less those named in the low byte of drop.
#define PACK(drop) \
	MOVBLZX drop, BX; MOVQ (R8)(BX*8), X1; MOVO X0, X2; PSHUFB X1, X2; MOVQ X2, (DI); \
	POPCNTL BX, BX; ADDQ $8, DI; SUBQ BX, DI

// No store reaches past the block just loaded, so dst may be src.
TEXT ·normalizeSSSE3(SB), NOSPLIT, $0-64
	MOVQ dst+0(FP), DI
	MOVQ src+8(FP), SI
	MOVQ size+16(FP), CX
	MOVQ afterSpace+24(FP), DX
	MOVQ packs+40(FP), R8
	PXOR X15, X15
	CONSTANT(0x20, X6) // a space, and also the bit that makes a letter small
	CONSTANT(9, X7)    // tab
	CONSTANT(4, X8)    // to carriage return
	CONSTANT(65, X9)   // A
	CONSTANT(25, X10)  // to Z
	MOVBLZX fold+32(FP), AX
	SHLL $5, AX
	SPREAD(X11)
	MOVBLZX squeeze+33(FP), AX
	NEGL AX
	SPREAD(X12)

block:
	MOVOU (SI), X0
	BETWEEN(X9, X10)
	PAND X11, X1
	POR X1, X0

	BETWEEN(X7, X8)
	MOVO X0, X2
	PCMPEQB X6, X2
	POR X2, X1
	PAND X12, X1 // the white space to squeeze
	PMOVMSKB X1, AX
	MOVO X0, X2
	PXOR X6, X2
	PAND X1, X2
	PXOR X2, X0  // all of it is now spaces

	LEAL (DX)(AX*2), R9
	ANDL AX, R9  // the spaces that follow a space
	SHRL $15, AX
	MOVL AX, DX
	PACK(R9)
	PSRLDQ $8, X0
	SHRL $8, R9
	PACK(R9)

	ADDQ $16, SI
	SUBQ $16, CX
	JNZ block

	SUBQ dst+0(FP), DI
	MOVQ DI, n+48(FP)
	MOVQ DX, endsInSpace+56(FP)
	RET
