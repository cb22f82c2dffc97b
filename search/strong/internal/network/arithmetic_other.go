//go:build !amd64 || purego

package network

func addProduct(sum *vector, in []float32, matrix []vector, floor float32) {
	addProductGo(sum, in, matrix, floor)
}
