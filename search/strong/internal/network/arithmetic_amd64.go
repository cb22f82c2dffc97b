//go:build !purego

package network

import "golang.org/x/sys/cpu"

func addProduct(sum *vector, in []float32, matrix []vector, floor float32) {
	if cpu.X86.HasAVX && cpu.X86.HasAVX2 {
		addProductAVX(sum, in, matrix[:len(in)], floor)
		return
	}
	addProductGo(sum, in, matrix, floor)
}

//go:noescape
func addProductAVX(sum *vector, in []float32, matrix []vector, floor float32)
