// Package suite holds the built-in positions of the benchmarks, with their answers.
package suite

import (
	"bytes"
	"embed"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/positions"
)

//go:embed *.csv *.txt
var files embed.FS

// Quick returns the built-in cases: from 8x8 to 64x64, with two to eight players,
// open, crowded and walled. They are too deep for the reference, so a test
// holds their answers to the engine without its table and its bounds.
func Quick() []positions.Entry { return read("positions.csv") }

// Deep returns 24 harder cases, six each of duels, three players, teams and
// free-for-alls. Their answers are release 1's, which takes about a second on each.
func Deep() []positions.Entry { return read("deep.csv") }

func read(name string) []positions.Entry {
	text, _ := files.ReadFile(name)
	file, err := positions.Read(bytes.NewReader(text), 0, func(name string) (*bitboard.Map, error) {
		text, _ := files.ReadFile(name)
		return bitboard.ReadMap(bytes.NewReader(text))
	})
	if err != nil {
		panic(err) // The files are part of the program, and a test reads them.
	}
	return file.Entries
}
