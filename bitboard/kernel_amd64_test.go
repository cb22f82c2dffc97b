//go:build !purego

package bitboard

import (
	"slices"
	"testing"
	"unsafe"

	"github.com/klauspost/cpuid/v2"
)

func TestKernelsFollowTheCPU(t *testing.T) {
	saved := cpuid.CPU
	defer func() { cpuid.CPU = saved }()

	cpuid.CPU.Disable(cpuid.AVX512BW)
	if _, err := NewCursor(AVX512); err == nil || slices.Contains(Kernels(), AVX512) {
		t.Error("AVX-512 is offered without its BW part")
	}
	cpuid.CPU.Disable(cpuid.AVX2)
	if k, err := Auto.Resolve(); k != Go || err != nil {
		t.Errorf("auto without vectors is %v, %v", k, err)
	}
}

func TestGeneratorConstants(t *testing.T) {
	if unsafe.Sizeof(seed{}) != 2 || scratchSets != 6 || MaxPlayers != 32 {
		t.Error("internal/gen/flood.go holds copies of these: change them too")
	}
}
