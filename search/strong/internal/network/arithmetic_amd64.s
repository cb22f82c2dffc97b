//go:build !purego

#include "textflag.h"

// ADD_ROW adds a quarter of the row at DX, times the input in Y4, to a total.
#define ADD_ROW(offset, total) \
	VMULPS offset(DX), Y4, Y5; \
	VADDPS Y5, total, total

// ADD_TO_SUM raises a total to the floor in Y4, and adds it to a quarter of the sum at AX.
#define ADD_TO_SUM(offset, total) \
	VMAXPS  Y4, total, total;         \
	VADDPS  offset(AX), total, total; \
	VMOVUPS total, offset(AX)

// func addProductAVX(sum *vector, in []float32, matrix []vector, floor float32)
TEXT ·addProductAVX(SB), NOSPLIT, $0-60
	MOVQ   sum+0(FP), AX
	MOVQ   in_base+8(FP), BX
	MOVQ   in_len+16(FP), CX
	MOVQ   matrix_base+32(FP), DX
	VXORPS Y0, Y0, Y0
	VXORPS Y1, Y1, Y1
	VXORPS Y2, Y2, Y2
	VXORPS Y3, Y3, Y3
	TESTQ  CX, CX
	JZ     done

row:
	VBROADCASTSS (BX), Y4
	ADD_ROW(0, Y0)
	ADD_ROW(32, Y1)
	ADD_ROW(64, Y2)
	ADD_ROW(96, Y3)
	ADDQ         $4, BX
	ADDQ         $128, DX
	DECQ         CX
	JNZ          row

done:
	VBROADCASTSS floor+56(FP), Y4
	ADD_TO_SUM(0, Y0)
	ADD_TO_SUM(32, Y1)
	ADD_TO_SUM(64, Y2)
	ADD_TO_SUM(96, Y3)
	VZEROUPPER
	RET
