package bitboard

import (
	"fmt"
	"slices"
	"strings"
)

//go:generate go run -C internal/gen . -dir ../..

// Kernel names an implementation of the flood fill. All give the same results.
// Grids of up to 8x8 fit one machine word, so every kernel leaves them to Go.
type Kernel uint8

// Auto and Go run everywhere. [Kernels] and [ParseKernel] give the others, which depend on the CPU.
const (
	Auto         Kernel = iota // the fastest that this CPU has
	avx512Kernel               // needs AVX-512 F, BW and VL
	avx2Kernel
	Go // word-parallel Go
	neonKernel
)

var kernelNames = []string{Auto: "auto", avx512Kernel: "avx512", avx2Kernel: "avx2", Go: "go", neonKernel: "neon"}

// String returns the name that [ParseKernel] reads.
func (k Kernel) String() string {
	if int(k) >= len(kernelNames) {
		return fmt.Sprintf("kernel(%d)", k)
	}
	return kernelNames[k]
}

// ParseKernel returns the kernel called auto, avx512, avx2, neon or go.
func ParseKernel(name string) (Kernel, error) {
	k := slices.Index(kernelNames, strings.ToLower(name))
	if k < 0 {
		return 0, fmt.Errorf("%q is not a kernel; give one of %s", name, strings.Join(kernelNames, ", "))
	}
	return Kernel(k), nil
}

// Kernels returns the kernels that this CPU and this build can run, fastest first.
// Features that GODEBUG switches off, as cpu.avx512f=off does, count as missing.
func Kernels() []Kernel { return append(vectorKernels(), Go) }

// Resolve returns the kernel that k stands for here, or an error if this CPU or
// this build lacks it.
func (k Kernel) Resolve() (Kernel, error) {
	usable := Kernels()
	if k == Auto {
		return usable[0], nil
	}
	if !slices.Contains(usable, k) {
		return 0, fmt.Errorf("%v does not run on this CPU or in this build; the kernels here are %v", k, usable)
	}
	return k, nil
}

// A packing lays a grid out in vectors, for one flood function. Each row takes
// one lane, and the rows are dealt out to the vectors like cards:
//
//	           lane 0   lane 1   lane 2
//	vector 0   row 0    row 3    row 6
//	vector 1   row 1    row 4    row 7
//	vector 2   row 2    row 5    row 8
//
// So the rows above and below a vector are simply its two neighbours, and only
// the first and the last vector need lanes moved, however large the grid is.
type packing struct {
	laneBits, vectorBits, vectors int
	flood                         func(*job) int
	race                          func(*course)
}

func (p packing) words() int { return p.vectors * p.vectorBits / 64 }

// bit returns where a row starts.
func (p packing) bit(y int) int { return y%p.vectors*p.vectorBits + y/p.vectors*p.laneBits }

func (p packing) rows() int { return p.vectors * p.vectorBits / p.laneBits }

func (p packing) holds(width, height int) bool { return width <= p.laneBits && height <= p.rows() }

// packingFor picks the cheapest flood function for a grid.
func packingFor(k Kernel, width, height int) packing {
	if word := (packing{8, 64, 1, floodWord, raceWord}); word.holds(width, height) {
		return word
	}
	for _, p := range vectorPackings[k] {
		if p.holds(width, height) {
			return p
		}
	}
	laneBits := 8
	for laneBits < width {
		laneBits *= 2
	}
	return packing{laneBits, 64, (height*laneBits + 63) / 64, floodWords, raceWords}
}
