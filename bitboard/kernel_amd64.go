//go:build !purego

package bitboard

import "github.com/klauspost/cpuid/v2"

//go:generate go run -C internal/gen . -dir ../..

func vectorKernels() []Kernel {
	var kernels []Kernel
	if cpuid.CPU.Supports(cpuid.AVX512F, cpuid.AVX512BW, cpuid.AVX512VL, cpuid.POPCNT) {
		kernels = append(kernels, AVX512)
	}
	if cpuid.CPU.Supports(cpuid.AVX2, cpuid.POPCNT) {
		kernels = append(kernels, AVX2)
	}
	return kernels
}

// vectorPackings lists each kernel's flood functions, cheapest first.
var vectorPackings = map[Kernel][]packing{
	AVX512: {
		{16, 256, 1, floodAVX512Grid16x16, raceAVX512Grid16x16},
		{32, 512, 2, floodAVX512Grid32x32, raceAVX512Grid32x32},
		{64, 512, 6, floodAVX512Grid64x48, raceAVX512Grid64x48},
		{64, 512, 8, floodAVX512Grid64x64, raceAVX512Grid64x64},
	},
	AVX2: {
		{16, 256, 1, floodAVX2Grid16x16, raceAVX2Grid16x16},
		{32, 256, 3, floodAVX2Grid32x24, raceAVX2Grid32x24},
		{32, 256, 4, floodAVX2Grid32x32, raceAVX2Grid32x32},
		{64, 256, 10, floodAVX2Grid64x40, raceAVX2Grid64x40},
		{64, 256, 13, floodAVX2Grid64x52, raceAVX2Grid64x52},
		{64, 256, 16, floodAVX2Grid64x64, raceAVX2Grid64x64},
	},
}

// oneBit holds a byte with bit b set at offset 512*(b+1), and zeros between.
// A load that starts n bytes before one of them gives the set of bit 8n+b alone.
//
//lint:ignore U1000 the assembly reads it
var oneBit = [9 * 512]byte{512: 1, 1024: 2, 1536: 4, 2048: 8, 2560: 16, 3072: 32, 3584: 64, 4096: 128}

//go:noescape
func floodAVX512Grid16x16(j *job) int

//go:noescape
func raceAVX512Grid16x16(c *course)

//go:noescape
func floodAVX512Grid32x32(j *job) int

//go:noescape
func raceAVX512Grid32x32(c *course)

//go:noescape
func floodAVX512Grid64x64(j *job) int

//go:noescape
func raceAVX512Grid64x64(c *course)

//go:noescape
func floodAVX2Grid16x16(j *job) int

//go:noescape
func raceAVX2Grid16x16(c *course)

//go:noescape
func floodAVX2Grid32x24(j *job) int

//go:noescape
func raceAVX2Grid32x24(c *course)

//go:noescape
func floodAVX2Grid32x32(j *job) int

//go:noescape
func raceAVX2Grid32x32(c *course)

//go:noescape
func floodAVX2Grid64x64(j *job) int

//go:noescape
func raceAVX2Grid64x64(c *course)

//go:noescape
func floodAVX512Grid64x48(j *job) int

//go:noescape
func raceAVX512Grid64x48(c *course)

//go:noescape
func floodAVX2Grid64x40(j *job) int

//go:noescape
func raceAVX2Grid64x40(c *course)

//go:noescape
func floodAVX2Grid64x52(j *job) int

//go:noescape
func raceAVX2Grid64x52(c *course)
