package bench

import (
	"bytes"
	"embed"
	"encoding/csv"
	"errors"
	"strconv"
	"strings"

	"github.com/tron/tron/bitboard"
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

func readSuite(name string) []Case {
	text, _ := suiteFiles.ReadFile("suite/" + name)
	rows, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	var cases []Case
	for _, row := range rows[1:] {
		c, rowErr := trustedCase(byColumn(rows[0], row))
		cases, err = append(cases, c), errors.Join(err, rowErr)
	}
	if err != nil {
		panic(err) // the files are part of the program, and a test reads them
	}
	return cases
}

func byColumn(header, row []string) map[string]string {
	cells := map[string]string{}
	for i, column := range header {
		cells[column] = row[i]
	}
	return cells
}

// trustedCase reads a row of one of the project's own tables.
func trustedCase(cells map[string]string) (Case, error) {
	var errs [5]error
	numbers := func(column string) (list []int) {
		for field := range strings.FieldsSeq(cells[column]) {
			n, err := strconv.Atoi(field)
			list, errs[0] = append(list, n), errors.Join(errs[0], err)
		}
		return list
	}
	number := func(column string) int { return append(numbers(column), 0)[0] }

	c := Case{Name: cells["name"], Depth: number("depth")}
	t := bitboard.Template{Order: numbers("order"), First: new(number("first")), Shift: number("shift")}
	if name := cells["map"]; name != "" {
		text, _ := suiteFiles.ReadFile("suite/" + name)
		t.Map, errs[1] = bitboard.ReadMap(bytes.NewReader(text))
	} else {
		t.Width, t.Height, errs[1] = bitboard.ParseSize(cells["size"])
	}
	t.Locations, errs[2] = bitboard.ParseCells(cells["locations"])
	c.Moves, errs[3] = bitboard.ParseLine(cells["moves"])
	c.Setup, errs[4] = t.Setup(0)
	if best := cells["best"]; best != "" {
		c.Want = &Answer{moveOf(best[0]), number("value")}
	}
	return c, errors.Join(errs[:]...)
}
