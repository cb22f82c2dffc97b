//go:build !purego

package bitboard

import "golang.org/x/sys/cpu"

// vectorKernels asks package cpu, which obeys GODEBUG.
func vectorKernels() []Kernel {
	if !cpu.ARM64.HasASIMD {
		return nil
	}
	return []Kernel{neonKernel}
}

// vectorPackings lists the kernel's flood functions, cheapest first.
var vectorPackings = map[Kernel][]packing{
	neonKernel: {
		{16, 128, 2, floodNEONGrid16x16, raceNEONGrid16x16},
		{32, 128, 5, floodNEONGrid32x20, raceNEONGrid32x20},
		{32, 128, 6, floodNEONGrid32x24, raceNEONGrid32x24},
		{32, 128, 8, floodNEONGrid32x32, raceNEONGrid32x32},
		{64, 128, 20, floodNEONGrid64x40, raceNEONGrid64x40},
		{64, 128, 26, floodNEONGrid64x52, raceNEONGrid64x52},
		{64, 128, 32, floodNEONGrid64x64, raceNEONGrid64x64},
	},
}

//go:noescape
func floodNEONGrid16x16(j *job) int

//go:noescape
func raceNEONGrid16x16(c *course)

//go:noescape
func floodNEONGrid32x20(j *job) int

//go:noescape
func raceNEONGrid32x20(c *course)

//go:noescape
func floodNEONGrid32x24(j *job) int

//go:noescape
func raceNEONGrid32x24(c *course)

//go:noescape
func floodNEONGrid32x32(j *job) int

//go:noescape
func raceNEONGrid32x32(c *course)

//go:noescape
func floodNEONGrid64x40(j *job) int

//go:noescape
func raceNEONGrid64x40(c *course)

//go:noescape
func floodNEONGrid64x52(j *job) int

//go:noescape
func raceNEONGrid64x52(c *course)

//go:noescape
func floodNEONGrid64x64(j *job) int

//go:noescape
func raceNEONGrid64x64(c *course)
