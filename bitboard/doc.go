// Package bitboard holds the rules of multiplayer Tron on grids of up to 64x64
// cells, and the flood-fill kernels that score positions.
//
// A [Template] says what is known of a game and fills in the rest, which gives
// a [Setup]. [NewPosition] turns that into a [Position], on which moves are made
// and unmade. Most programs need no more.
//
// A [Cursor] is for writing searches: it walks the lines below one position and
// scores them on the fastest [Kernel] that the CPU has. A [Divider] gives the cells
// themselves, for other ways to score. The build tag purego leaves out all assembly.
package bitboard

// The largest games that the engine plays.
const (
	MaxSide    = 64 // cells along each side of the grid
	MaxPlayers = 32
)
