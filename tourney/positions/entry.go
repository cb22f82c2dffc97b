// Package positions reads and writes files of positions: tables with a position in
// each row, as people and spreadsheets save them. Searches, benchmarks and matches
// all start from these.
package positions

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/parse"
	"github.com/tron/tron/search"
)

// Entry is one row of a file.
type Entry struct {
	Name  string
	Setup bitboard.Setup
	Moves bitboard.Line // played from the start
	Depth int           // 0 if none is given
	Want  *Answer       // the expected result at that depth, if one is given

	// These have no column. Whoever searches a file sets them for all its rows.
	Valuation search.Valuation
	For       *int // a coalition; nil for the mover's
}

// Query returns the search that the entry asks for.
func (e Entry) Query() search.Query {
	return search.Query{Depth: e.Depth, Valuation: e.Valuation, For: e.For}
}

// Answer is the part of a search's result that must be exact.
type Answer struct {
	Best  bitboard.Move
	Value int
}

func (a Answer) String() string { return fmt.Sprintf("%v %d", a.Best, a.Value) }

// Columns lists the columns that have a meaning.
func Columns() []string {
	return []string{"name", "size", "map", "walls", "members", "order", "first", "shift", "locations", "moves", "depth", "best", "value"}
}

func fault(column, format string, args ...any) error {
	return &bitboard.SetupError{Field: column, Problem: fmt.Sprintf(format, args...)}
}

// Position returns the position after the moves, in which the game is not over.
// Errors are of type [*bitboard.SetupError].
func (e Entry) Position() (*bitboard.Position, error) {
	p, err := bitboard.NewPosition(e.Setup)
	if err != nil {
		return nil, err
	}
	if err := p.Play(e.Moves...); err != nil {
		return nil, fault("moves", "%v", err)
	}
	if e.Setup.Rules == bitboard.Challenge2010 && p.Turns()%2 == 1 {
		return nil, fault("moves", "%v ends in half a round; under the 2010 rules give the moves in pairs", e.Moves)
	}
	if p.Over() {
		return nil, fault("moves", "the game is already over after %v; leave out at least the last move", e.Moves)
	}
	return p, nil
}

// A mapReader returns the map that a cell of the map column names.
type mapReader = func(name string) (*bitboard.Map, error)

// Parse reads the cells of a row, by column, under the classic rules. ReadMap may be nil
// if no map is named. Errors are of type [*bitboard.SetupError], and name the column.
func Parse(cells map[string]string, readMap mapReader) (Entry, error) {
	if readMap == nil {
		readMap = func(string) (*bitboard.Map, error) { return nil, errors.New("no map can be read here") }
	}
	r := &row{cells: cells}
	player := parse.Number(0, bitboard.MaxPlayers-1)
	size := cell(r, "size", parseSize)
	t := bitboard.Template{
		Width:     size.X,
		Height:    size.Y,
		Map:       cell(r, "map", readMap),
		Walls:     cell(r, "walls", bitboard.ParseCells),
		Members:   cell(r, "members", parse.List(parse.Number(1, bitboard.MaxPlayers))),
		Order:     cell(r, "order", parse.List(player)),
		First:     new(cell(r, "first", player)),
		Shift:     cell(r, "shift", parse.Number(0, math.MaxInt32)),
		Locations: cell(r, "locations", bitboard.ParseCells),
	}
	e := Entry{
		Name:  strings.Join(strings.Fields(cells["name"]), " "),
		Moves: cell(r, "moves", bitboard.ParseLine),
		Depth: cell(r, "depth", parse.Number(1, search.MaxDepth)),
		Want:  r.answer(),
	}
	switch {
	case r.err != nil:
		return Entry{}, r.err
	case t.Width == 0 && t.Map == nil && t.Locations == nil:
		return Entry{}, fault("size", "a position needs a fixed size, a map or locations")
	case strings.EqualFold(e.Name, "total") && t.Locations == nil:
		return Entry{}, fault("name", "%q looks like a spreadsheet's sums; delete the row, or rename it", e.Name)
	}
	var err error
	e.Setup, err = t.Setup(0)
	if err != nil {
		return Entry{}, err
	}
	_, err = e.Position()
	return e, err
}

// A row keeps the first error of reading its cells.
type row struct {
	cells map[string]string
	err   error
}

func (r *row) has(column string) bool { return strings.TrimSpace(r.cells[column]) != "" }

// cell reads one cell. An empty one gives the zero value.
func cell[T any](r *row, column string, read func(string) (T, error)) (value T) {
	if r.err != nil || !r.has(column) {
		return value
	}
	text := r.cells[column]
	if column != "map" {
		text = plainNumber(text)
	}
	value, err := read(text)
	if err != nil {
		r.err = fault(column, "%v", err)
	}
	return value
}

func (r *row) answer() *Answer {
	best := cell(r, "best", bitboard.ParseLine)
	value := cell(r, "value", parse.Number(-search.Win, search.Win))
	if len(best) == 1 && r.has("value") {
		return &Answer{best[0], value}
	}
	if best != nil || r.has("value") {
		r.err = cmp.Or(r.err, fault("best", "an expected result needs one move under best and a number under value"))
	}
	return nil
}

func parseSize(text string) (size bitboard.Cell, err error) {
	size.X, size.Y, err = bitboard.ParseSize(text)
	return size, err
}

// plainNumber undoes what spreadsheets make of 25: 25.0 or 2.5E+01.
func plainNumber(cell string) string {
	if whole, zeros, ok := strings.Cut(cell, "."); ok && strings.Trim(zeros, "0") == "" {
		return whole
	}
	if number, err := strconv.ParseFloat(cell, 64); err == nil && strings.ContainsAny(cell, "eE") {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return cell
}
