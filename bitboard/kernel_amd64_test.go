//go:build !purego

package bitboard

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"golang.org/x/sys/cpu"
)

// This CPU may lack some features, so the test pretends that it has all but one.
func TestKernelsFollowTheCPU(t *testing.T) {
	x, saved := &cpu.X86, cpu.X86
	defer func() { cpu.X86 = saved }()
	forAVX2 := []*bool{&x.HasAVX, &x.HasAVX2, &x.HasPOPCNT}
	forAVX512 := []*bool{&x.HasAVX512, &x.HasAVX512F, &x.HasAVX512BW, &x.HasAVX512VL}
	features := slices.Concat(forAVX2, forAVX512)
	for i, missing := range append(features, nil) {
		for _, feature := range features {
			*feature = feature != missing
		}
		want := []Kernel{avx512Kernel, avx2Kernel, Go}
		if slices.Contains(forAVX2, missing) {
			want = want[2:]
		} else if slices.Contains(forAVX512, missing) {
			want = want[1:]
		}
		auto, _ := Auto.Resolve()
		_, err := NewCursor(avx512Kernel)
		if !slices.Equal(Kernels(), want) || auto != want[0] || (err == nil) != (missing == nil) {
			t.Errorf("without feature %d the kernels are %v, auto is %v, and avx512 gives error %v", i, Kernels(), auto, err)
		}
	}
}

// GODEBUG is read at start-up, so the test runs itself again.
func TestKernelsObeyGODEBUG(t *testing.T) {
	const asked = "TRON_TEST_PRINT_KERNELS"
	if os.Getenv(asked) != "" {
		fmt.Println(Kernels())
		return
	}
	narrow := slices.DeleteFunc(Kernels(), func(k Kernel) bool { return k == avx512Kernel })
	for feature, want := range map[string][]Kernel{"avx512f": narrow, "avx512bw": narrow, "avx2": {Go}, "avx": {Go}, "all": {Go}} {
		again := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^TestKernelsObeyGODEBUG$")
		again.Env = append(os.Environ(), asked+"=1", "GODEBUG=cpu."+feature+"=off,"+os.Getenv("GODEBUG"))
		out, err := again.Output()
		if err != nil || !strings.HasPrefix(string(out), fmt.Sprintln(want)) {
			t.Errorf("cpu.%s=off: output %q and error %v, want the kernels %v", feature, out, err, want)
		}
	}
}
