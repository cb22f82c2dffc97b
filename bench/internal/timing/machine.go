package timing

import (
	"cmp"
	"fmt"
	"runtime"

	"github.com/klauspost/cpuid/v2"

	"github.com/tron/tron/bitboard"
)

// cachesKey names the fact that describes one core. On a CPU with two kinds of core it depends
// on which was asked, so it is shown, but never tells runs or machines apart.
const cachesKey = "caches"

// describeMachine returns what the speed of the engine depends on.
func describeMachine() []Fact {
	cache := cpuid.CPU.Cache
	core := fmt.Sprintf("L1 data %s, L2 %s, L3 %s, %d threads a core",
		cacheSize(cache.L1D), cacheSize(cache.L2), cacheSize(cache.L3), max(cpuid.CPU.ThreadsPerCore, 1))
	return []Fact{
		{"cpu", cpuName()},
		{"cores", usableCores()},
		{cachesKey, core},
		{"kernels", fmt.Sprint(bitboard.Kernels())},
		{"go", fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)},
	}
}

// Machine returns a line that tells this machine from others.
func Machine() string { return cpuName() + ", cores: " + usableCores() }

func cpuName() string {
	return fmt.Sprintf("%s (family %d, model %d)", cmp.Or(cpuid.CPU.BrandName, "unknown"), cpuid.CPU.Family, cpuid.CPU.Model)
}

// usableCores does not ask cpuid, which counts the chip's cores whatever affinity and quotas leave of them.
func usableCores() string { return fmt.Sprint(runtime.GOMAXPROCS(0), " usable") }

func cacheSize(bytes int) string {
	if bytes <= 0 {
		return "unknown"
	}
	return fmt.Sprintf("%d KiB", bytes>>10)
}
