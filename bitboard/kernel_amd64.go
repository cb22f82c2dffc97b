//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

// vectorKernels asks package cpu, which obeys GODEBUG. That switches off single
// features and not those that build on them, so each kernel names all that it needs.
func vectorKernels() []Kernel {
	x := &cpu.X86
	switch {
	case !x.HasAVX || !x.HasAVX2 || !x.HasPOPCNT:
		return nil
	case !x.HasAVX512 || !x.HasAVX512F || !x.HasAVX512BW || !x.HasAVX512VL:
		return []Kernel{avx2Kernel}
	}
	return []Kernel{avx512Kernel, avx2Kernel}
}

// vectorPackings lists each kernel's flood functions, cheapest first.
var vectorPackings = map[Kernel][]packing{
	avx512Kernel: {
		{16, 256, 1, floodAVX512Grid16x16, raceAVX512Grid16x16},
		{32, 512, 2, floodAVX512Grid32x32, raceAVX512Grid32x32},
		{64, 512, 6, floodAVX512Grid64x48, raceAVX512Grid64x48},
		{64, 512, 8, floodAVX512Grid64x64, raceAVX512Grid64x64},
	},
	avx2Kernel: {
		{16, 256, 1, floodAVX2Grid16x16, raceAVX2Grid16x16},
		{32, 256, 3, floodAVX2Grid32x24, raceAVX2Grid32x24},
		{32, 256, 4, floodAVX2Grid32x32, raceAVX2Grid32x32},
		{64, 256, 10, floodAVX2Grid64x40, raceAVX2Grid64x40},
		{64, 256, 13, floodAVX2Grid64x52, raceAVX2Grid64x52},
		{64, 256, 16, floodAVX2Grid64x64, raceAVX2Grid64x64},
	},
}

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
