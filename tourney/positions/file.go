package positions

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/internal/sheet"
)

// File is what a file of positions holds. Each entry has a name of its own.
type File struct {
	Entries []Entry
	Faults  []error  // one for each row that is left out
	Notices []string // of what was ignored or renamed
	Paths   []string // of the file and its maps, from [ReadFile]
}

// ReadFile is [Read] for a file on disk, whose maps are found beside it.
func ReadFile(path string, depth int) (File, error) {
	in, err := os.Open(path)
	if err != nil {
		return File{}, err
	}
	defer in.Close()
	r := &reader{prefix: path + ": ", depth: depth}
	r.Paths = []string{path}
	maps := map[string]*bitboard.Map{}
	r.readMap = func(name string) (m *bitboard.Map, err error) {
		if !filepath.IsAbs(name) {
			name = filepath.Join(filepath.Dir(path), name)
		}
		if maps[name] == nil {
			r.Paths = append(r.Paths, name)
			maps[name], err = readMapFile(name)
		}
		return maps[name], err
	}
	return r.read(in)
}

func readMapFile(path string) (*bitboard.Map, error) {
	in, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer in.Close()
	m, err := bitboard.ReadMap(in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Read reads a table with some of the [Columns]. Depth, unless it is 0, replaces the
// depth of every row, and drops the expected answers that are for another.
//
// A bad row costs no other: the error then joins the faults, and the file holds the rest.
func Read(in io.Reader, depth int, readMap mapReader) (File, error) {
	return (&reader{depth: depth, readMap: readMap}).read(in)
}

type reader struct {
	File
	prefix  string // of errors
	depth   int
	readMap mapReader
	names   map[string]int // how often each has come up
	dropped int            // expected answers
}

func (r *reader) read(in io.Reader) (File, error) {
	table, err := sheet.Open(in, "size", "map", "locations")
	if err != nil {
		return r.File, fmt.Errorf("%s%w", r.prefix, err)
	}
	unknown := slices.DeleteFunc(slices.Clone(table.Columns), func(c string) bool { return c == "" || slices.Contains(Columns(), c) })
	if len(unknown) > 0 {
		r.noticef("ignoring the columns %q", unknown)
	}
	for _, line := range table.Stray {
		r.noticef("line %d stands above the header, and is taken for a title", line)
	}
	r.names = map[string]int{}
	for row, err := range table.Rows() {
		r.add(row, err)
	}
	if r.dropped > 0 {
		r.noticef("ignoring %d expected answers, which are for other depths", r.dropped)
	}
	if len(r.Entries)+len(r.Faults) == 0 {
		return r.File, fmt.Errorf("%sit has a header, but no positions", r.prefix)
	}
	return r.File, errors.Join(r.Faults...)
}

func (r *reader) noticef(format string, args ...any) {
	r.Notices = append(r.Notices, fmt.Sprintf(format, args...))
}

// add takes one row, with any error of splitting it. A line that starts with # is a
// position if it reads as one.
func (r *reader) add(row sheet.Row, err error) {
	var e Entry
	comment := row.Hash && len(row.Cells) <= 1 && (err == nil || row.Prose)
	if err == nil {
		e, err = r.entry(row)
	}
	name := row.Cells["name"]
	switch {
	case err == nil:
		e.Name = r.ownName(e.Name, row.Line)
		r.Entries = append(r.Entries, e)
	case comment:
	case row.Hash && (row.Prose || name == "" || name[0] != '#'):
		r.noticef("line %d is taken for a comment", row.Line)
	case name != "":
		r.Faults = append(r.Faults, fmt.Errorf("%sline %d: %w (in the row %.60q)", r.prefix, row.Line, err, name))
	default:
		r.Faults = append(r.Faults, fmt.Errorf("%sline %d: %w", r.prefix, row.Line, err))
	}
}

func (r *reader) entry(row sheet.Row) (Entry, error) {
	e, err := Parse(row.Cells, r.readMap)
	if err != nil {
		return e, err
	}
	e.Name = cmp.Or(e.Name, fmt.Sprint("position", len(r.Entries)+len(r.Faults)+1))
	depth := cmp.Or(r.depth, e.Depth)
	if e.Want != nil && depth == 0 {
		return e, fmt.Errorf("%s has an expected answer but no depth; give it one", e.Name)
	}
	if e.Want != nil && e.Depth != 0 && e.Depth != depth {
		e.Want = nil
		r.dropped++
	}
	e.Depth = depth
	return e, nil
}

// ownName numbers a name that an earlier row has too.
func (r *reader) ownName(name string, line int) string {
	own := name
	for r.names[own] > 0 {
		r.names[name]++
		own = fmt.Sprintf("%s #%d", name, r.names[name])
	}
	r.names[own] = 1
	if own != name {
		r.noticef("line %d: the name %q is taken, so this position is called %q", line, name, own)
	}
	return own
}

// Write writes entries as a file that [Read] reads. Their rules are not kept.
func Write(out io.Writer, entries []Entry) error {
	words := func(list any) string { return strings.Trim(fmt.Sprint(list), "[]") }
	rows := [][]string{{"name", "size", "walls", "order", "first", "locations", "moves", "depth", "best", "value"}}
	for _, e := range entries {
		var depth, best, value string
		if e.Depth > 0 {
			depth = fmt.Sprint(e.Depth)
		}
		if e.Want != nil {
			best, value = e.Want.Best.String(), fmt.Sprint(e.Want.Value)
		}
		s := e.Setup
		setup := []string{printable.Cell(e.Name), s.Size(), words(s.Walls), words(s.Order), fmt.Sprint(s.First), words(s.Starts)}
		rows = append(rows, append(setup, e.Moves.String(), depth, best, value))
	}
	return csv.NewWriter(out).WriteAll(rows)
}
