//go:build !purego

package bitboard

import (
	"slices"
	"testing"

	"golang.org/x/sys/cpu"
)

// This fails on an emulator without NEON too, where the other tests would pass on the Go kernel alone.
func TestKernelsFollowTheCPU(t *testing.T) {
	if !slices.Equal(Kernels(), []Kernel{neonKernel, Go}) {
		t.Fatalf("the kernels are %v", Kernels())
	}
	cpu.ARM64.HasASIMD = false
	defer func() { cpu.ARM64.HasASIMD = true }()
	if !slices.Equal(Kernels(), []Kernel{Go}) {
		t.Errorf("without NEON the kernels are %v", Kernels())
	}
}
