//go:build !(amd64 || arm64) || purego

package bitboard

func vectorKernels() []Kernel { return nil }

var vectorPackings map[Kernel][]packing
