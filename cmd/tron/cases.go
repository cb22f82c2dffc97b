package main

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/sheet"
	"github.com/tron/tron/tourney/game"
)

// caseFlags say which positions to search: a file of them, or the setup flags' one.
type caseFlags struct {
	setup setupFlags // added only by commands that take one position
	file  string
	depth int
}

func (f *caseFlags) add(cmd *cobra.Command, depthDefault string) {
	cli.Flag(cmd, &f.file, "positions", "FILE", "a CSV file of positions, with a column for each setup flag", cli.Text)
	cli.Flag(cmd, &f.depth, "depth", "N", "single moves to look ahead ("+depthDefault+")", depthNumber)
}

// setupColumns are the setup flags that a file of positions can hold.
var setupColumns = []string{"size", "map", "walls", "members", "order", "first", "shift", "locations", "moves"}

// read returns the cases, with depth 0 where none was given. If the flags name
// no position, there are none, or with always the default one.
func (f *caseFlags) read(cmd *cobra.Command, always bool) ([]bench.Case, error) {
	given := slices.IndexFunc(setupColumns, func(flag string) bool { return cli.Given(cmd, flag) })
	switch {
	case f.file != "" && given >= 0:
		return nil, cli.Usagef(setupColumns[given], "it cannot go with --positions; make it a column of the file")
	case f.file != "" && f.setup.template.Random:
		return nil, cli.Usagef("random", "it cannot go with --positions")
	case f.file != "" && f.setup.template.Rules != bitboard.Classic:
		return nil, cli.Usagef("rules", "a file of positions is for the classic rules")
	case f.file != "":
		cases, err := readCases(cmd, f.file, f.depth)
		if err != nil {
			return nil, cli.Usage("positions", err)
		}
		f.setDepths(cmd, cases)
		return cases, nil
	case always || given >= 0 || f.setup.template.Random || f.setup.template.Rules != bitboard.Classic:
		p, err := f.setup.position(cmd)
		if err != nil {
			return nil, err
		}
		return []bench.Case{{Setup: p.Setup(), Moves: p.Line(), Depth: f.depth}}, nil
	}
	return nil, nil
}

// setDepths applies --depth. An expected answer holds for one depth only.
func (f *caseFlags) setDepths(cmd *cobra.Command, cases []bench.Case) {
	dropped := 0
	for i := range cases {
		c := &cases[i]
		if c.Want != nil && c.Depth != 0 && f.depth != 0 && f.depth != c.Depth {
			c.Want, dropped = nil, dropped+1
		}
		c.Depth = cmp.Or(f.depth, c.Depth)
	}
	if dropped > 0 {
		cli.Noticef(cmd, "%s: ignoring %d expected answers, which are for other depths", f.file, dropped)
	}
}

// readWithDepths is read for commands that have cases of their own, and need a
// depth for each of the user's. Pick gives those that are missing.
func (f *caseFlags) readWithDepths(cmd *cobra.Command, pick func(bench.Case) int) ([]bench.Case, error) {
	cases, err := f.read(cmd, false)
	if err == nil && cases == nil && f.depth != 0 {
		return nil, cli.Usagef("depth", "it is for your own positions; give those too, or leave it out")
	}
	for i := range cases {
		c := &cases[i]
		if c.Name = cmp.Or(c.Name, "position"); c.Depth == 0 {
			c.Depth = pick(*c)
		}
	}
	return cases, err
}

func depthOrDefault(c bench.Case) int {
	if p, err := c.Position(); err == nil && c.Depth == 0 {
		return game.DefaultDepth(p.Coalition(p.Mover()))
	}
	return c.Depth
}

// A caseReader feeds cells to the flags of the same names, so that both always
// mean the same.
type caseReader struct {
	flags   *cobra.Command
	columns []string
	dir     string
	number  int // of the next row, which is named by it if it has no name
	row     caseRow
}

type caseRow struct {
	setup setupFlags
	name  string
	depth int
	best  bitboard.Line
	value *int
}

func newCaseReader(dir string) *caseReader {
	r := &caseReader{flags: new(cobra.Command), dir: dir, number: 1}
	r.columns = append([]string{"name", "depth", "best", "value"}, setupColumns...)
	r.row.setup.add(r.flags)
	cli.Flag(r.flags, &r.row.name, "name", "", "", cli.Text)
	cli.Flag(r.flags, &r.row.depth, "depth", "", "", depthNumber)
	cli.Flag(r.flags, &r.row.best, "best", "", "", bitboard.ParseLine)
	cli.Flag(r.flags, &r.row.value, "value", "", "", cli.Optional(cli.Number(0, bitboard.MaxSide*bitboard.MaxSide)))
	return r
}

// read returns a row's case, or a [*cli.UsageError] that blames a column.
func (r *caseReader) read(row sheet.Row) (bench.Case, error) {
	r.row = caseRow{name: fmt.Sprint("position", r.number)}
	if err := r.setFlags(row.Cells); err != nil {
		return bench.Case{}, err
	}
	if row.Cells["size"]+row.Cells["map"]+row.Cells["locations"] == "" || r.row.setup.size.drawn {
		return bench.Case{}, cli.Usagef("size", "a position needs a fixed size, a map or locations")
	}
	if strings.EqualFold(r.row.name, "total") && row.Cells["locations"] == "" {
		return bench.Case{}, cli.Usagef("name", "%q looks like a spreadsheet's sums; delete the row, or rename it", r.row.name)
	}
	p, err := r.row.setup.position(r.flags)
	if err != nil {
		return bench.Case{}, err
	}
	c := bench.Case{Name: strings.Join(strings.Fields(r.row.name), " "), Setup: p.Setup(), Moves: p.Line(), Depth: r.row.depth}
	if len(r.row.best) == 1 && r.row.value != nil {
		c.Want = &bench.Answer{Best: r.row.best[0], Value: *r.row.value}
	} else if r.row.best != nil || r.row.value != nil {
		return c, cli.Usagef("best", "an expected result needs one move under best and a number under value")
	}
	return c, nil
}

func (r *caseReader) setFlags(cells map[string]string) error {
	for _, column := range r.columns {
		cell := cells[column]
		if column == "map" && cell != "" && !filepath.IsAbs(cell) {
			cell = filepath.Join(r.dir, cell)
		}
		if column != "map" && column != "name" {
			cell = plainNumber(cell)
		}
		if err := r.flags.Flags().Lookup(column).Value.Set(cell); err != nil {
			return cli.Usage(column, err)
		}
	}
	return nil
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
