// Package suite holds the built-in positions of the benchmarks, with their answers.
//
// The cases are too deep for the reference. Their answers are those of the search of commit
// 9c3228e, and a test holds them to today's search with other knobs than those that are timed.
package suite

import (
	"bytes"
	"embed"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/positions"
)

//go:embed *.csv *.txt
var files embed.FS

// Quick returns the built-in cases: from 7x7 to 64x64, with two to eight players, open, crowded
// and walled. Each takes some tens of milliseconds, so that fixed costs do not count.
func Quick() []positions.Entry { return read("positions.csv") }

// Deep returns 24 harder cases, six each of duels, three players, teams and free-for-alls.
// Each takes some tenths of a second.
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
