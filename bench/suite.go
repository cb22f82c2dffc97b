package bench

import (
	"bytes"
	"embed"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/positions"
)

//go:embed suite
var suiteFiles embed.FS

// Suite returns the built-in cases: from 8x8 to 64x64, with two to eight players,
// open, crowded and walled. They are too deep for the reference, so a test
// holds their answers to the engine without its table and its bounds.
func Suite() []Case { return readSuite("positions.csv") }

// DeepSuite returns 24 harder cases, six each of duels, three players, teams and
// free-for-alls. Their answers are release 1's, which takes about a second on each.
func DeepSuite() []Case { return readSuite("deep.csv") }

// AtDepth returns cases at another depth, as for a search that cannot reach their own.
func AtDepth(cases []Case, depth int) (changed []Case) {
	for _, c := range cases {
		if c.Depth != depth {
			c.Depth, c.Want = depth, nil
		}
		changed = append(changed, c)
	}
	return changed
}

func readSuite(name string) []Case {
	text, _ := suiteFiles.ReadFile("suite/" + name)
	file, err := positions.Read(bytes.NewReader(text), 0, func(name string) (*bitboard.Map, error) {
		text, _ := suiteFiles.ReadFile("suite/" + name)
		return bitboard.ReadMap(bytes.NewReader(text))
	})
	if err != nil {
		panic(err) // The files are part of the program, and a test reads them.
	}
	return Cases(file.Entries...)
}
