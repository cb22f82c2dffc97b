package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"github.com/tron/tron/bench"
	"github.com/tron/tron/cmd/internal/cli"
	"github.com/tron/tron/internal/sheet"
)

// A positionsFile is a file of positions while it is read.
type positionsFile struct {
	path   string
	depth  int // of --depth
	reader *caseReader
	names  map[string]int // how often each has come up

	cases   []bench.Case
	faults  []error // of the rows that are left out
	notices []string
}

// readCases returns the cases of a file of positions. A bad row is named and left
// out, and the command fails once it has dealt with the others.
func readCases(cmd *cobra.Command, path string, depth int) ([]bench.Case, error) {
	f, err := cli.Interruptible(cmd.Context(), func() (*positionsFile, error) {
		f := &positionsFile{path: path, depth: depth, reader: newCaseReader(filepath.Dir(path)), names: map[string]int{}}
		return f, f.read()
	})
	if err != nil {
		return nil, err
	}
	for _, notice := range f.notices {
		cli.Noticef(cmd, "%s: %s", path, notice)
	}
	switch {
	case len(f.cases) == 0 && len(f.faults) == 0:
		return nil, fmt.Errorf("%s: it has a header, but no positions", path)
	case len(f.cases) == 0:
		return nil, errors.Join(f.faults...)
	}
	for _, fault := range f.faults {
		cli.Noticef(cmd, "%v", fault)
	}
	if bad := len(f.faults); bad > 0 {
		cli.FailAtEnd(cmd, cli.Usagef("positions", "%s: %d of its %d rows were left out, as said above", path, bad, bad+len(f.cases)))
	}
	return f.cases, nil
}

func (f *positionsFile) read() error {
	file, err := cli.Open(f.path)
	if err != nil {
		return err
	}
	defer file.Close()
	table, err := sheet.Open(file, "size", "map", "locations")
	if err != nil {
		return fmt.Errorf("%s: %w", f.path, err)
	}
	unknown := slices.DeleteFunc(slices.Clone(table.Columns), func(c string) bool { return c == "" || slices.Contains(f.reader.columns, c) })
	if len(unknown) > 0 {
		f.noticef("ignoring the columns %q", unknown)
	}
	for _, line := range table.Stray {
		f.noticef("line %d stands above the header, and is taken for a title", line)
	}
	for row, err := range table.Rows() {
		f.add(row, err)
	}
	return nil
}

func (f *positionsFile) noticef(format string, args ...any) {
	f.notices = append(f.notices, fmt.Sprintf(format, args...))
}

// add takes one row, with any error of splitting it. A line that starts with # is a
// position if it reads as one.
func (f *positionsFile) add(row sheet.Row, err error) {
	var c bench.Case
	comment := row.Hash && len(row.Cells) <= 1 && (err == nil || row.Prose)
	if err == nil {
		f.reader.number = len(f.cases) + len(f.faults) + 1
		c, err = f.reader.read(row)
	}
	if err == nil && c.Want != nil && c.Depth == 0 && f.depth == 0 {
		err = fmt.Errorf("%s has an expected answer but no depth; give it one", c.Name)
	}
	if bad, ok := errors.AsType[*cli.UsageError](err); ok {
		err = fmt.Errorf("%s: %w", bad.Flag, bad.Err)
	}
	name := row.Cells["name"]
	switch {
	case err == nil:
		c.Name = f.ownName(c.Name, row.Line)
		f.cases = append(f.cases, c)
	case comment:
	case row.Hash && (row.Prose || name == "" || name[0] != '#'):
		f.noticef("line %d is taken for a comment", row.Line)
	case name != "":
		f.faults = append(f.faults, fmt.Errorf("%s: line %d: %w (in the row %.60q)", f.path, row.Line, err, name))
	default:
		f.faults = append(f.faults, fmt.Errorf("%s: line %d: %w", f.path, row.Line, err))
	}
}

// ownName numbers a name that an earlier row has too.
func (f *positionsFile) ownName(name string, line int) string {
	own := name
	for f.names[own] > 0 {
		f.names[name]++
		own = fmt.Sprintf("%s #%d", name, f.names[name])
	}
	f.names[own] = 1
	if own != name {
		f.noticef("line %d: the name %q is taken, so this position is called %q", line, name, own)
	}
	return own
}
