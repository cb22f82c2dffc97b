package timing

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/tron/tron/bitboard"
)

// describeMachine returns what the speed of the engine depends on.
func describeMachine() []Fact {
	cpu, cache := &cpuid.CPU, cpuid.CPU.Cache
	return []Fact{
		{"cpu", fmt.Sprintf("%s (family %d, model %d)", cmp.Or(cpu.BrandName, "unknown"), cpu.Family, cpu.Model)},
		// cpuid counts the chip's cores, whatever affinity and quotas leave of them.
		{"cores", fmt.Sprintf("%d usable, %d threads a core", runtime.GOMAXPROCS(0), max(cpu.ThreadsPerCore, 1))},
		{"caches", fmt.Sprintf("L1 data %s, L2 %s, L3 %s", cacheSize(cache.L1D), cacheSize(cache.L2), cacheSize(cache.L3))},
		{"kernels", fmt.Sprint(bitboard.Kernels())},
		{"go", fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)},
	}
}

func cacheSize(bytes int) string {
	if bytes <= 0 {
		return "unknown"
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
