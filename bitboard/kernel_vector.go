//go:build (amd64 || arm64) && !purego

package bitboard

// oneBit holds a byte with bit b set at offset 512*(b+1), and zeros between.
// A load that starts n bytes before one of them gives the set of bit 8n+b alone.
//
//lint:ignore U1000 the assembly reads it
var oneBit = [9 * 512]byte{512: 1, 1024: 2, 1536: 4, 2048: 8, 2560: 16, 3072: 32, 3584: 64, 4096: 128}
