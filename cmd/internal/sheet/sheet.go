// Package sheet reads tables as people and spreadsheets save them.
package sheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// Table is a table whose header has been found.
type Table struct {
	Columns []string // in lower case, without blanks around them
	rows    *csv.Reader
	above   int // lines up to and with the header
}

// Row is the cells of one line that are not empty, by column.
type Row struct {
	Line  int
	Cells map[string]string
}

// MaxTitleLines is how far down a table may begin.
const MaxTitleLines = 50

// Open finds the header: the first line that names one of the key columns. What
// stands above it is a title. The text is read as [Lines], with commas,
// semicolons or tabs between columns.
func Open(r io.Reader, keys ...string) (*Table, error) {
	lines := NewLines(r)
	for lines.Number < MaxTitleLines && lines.Next() {
		for _, comma := range ",;\t" {
			header, _ := newReader(bytes.NewReader(lines.Bytes()), comma).Read() // a title need not be CSV
			for i := range header {
				header[i] = strings.ToLower(strings.TrimSpace(header[i]))
			}
			if slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(header, key) }) {
				return &Table{header, newReader(&rest{lines: lines}, comma), lines.Number}, checkColumns(header, lines.Number)
			}
		}
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	return nil, fmt.Errorf("it has no header line; one of the columns must be named %s", strings.Join(keys, " or "))
}

func checkColumns(header []string, line int) error {
	seen := map[string]bool{}
	for _, column := range header {
		if seen[column] {
			return fmt.Errorf("line %d: two columns are named %q", line, column)
		}
		seen[column] = column != ""
	}
	return nil
}

func newReader(r io.Reader, comma rune) *csv.Reader {
	rows := csv.NewReader(r)
	rows.Comma, rows.FieldsPerRecord, rows.TrimLeadingSpace = comma, -1, comma != '\t'
	return rows
}

// Rows yields the rows, less blank ones, comments after # and repeats of the
// header. An error names its line, and is the last thing yielded.
func (t *Table) Rows() iter.Seq2[Row, error] {
	t.rows.Comment = '#'
	return func(yield func(Row, error) bool) {
		for {
			row, err := t.next()
			if err == io.EOF || (err != nil || len(row.Cells) > 0) && !yield(row, err) || err != nil {
				return
			}
		}
	}
}

func (t *Table) next() (Row, error) {
	cells, err := t.rows.Read()
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return Row{}, fmt.Errorf("line %d: %w", t.above+bad.StartLine, bad.Err)
	} else if err != nil {
		return Row{}, err
	}
	line, _ := t.rows.FieldPos(0)
	row, header := Row{t.above + line, map[string]string{}}, true
	for i, cell := range cells {
		if cell = strings.TrimSpace(cell); cell == "" {
			continue
		}
		if i >= len(t.Columns) {
			return row, fmt.Errorf("line %d: it has more cells than the header's %d; put quotes round a cell that holds %q", row.Line, len(t.Columns), t.rows.Comma)
		}
		row.Cells[t.Columns[i]] = cell
		header = header && strings.EqualFold(cell, t.Columns[i])
	}
	if header {
		clear(row.Cells)
	}
	return row, nil
}

// rest reads the lines that are left, each ending in LF.
type rest struct {
	lines   *Lines
	pending []byte
}

func (r *rest) Read(p []byte) (int, error) {
	if len(r.pending) == 0 {
		if !r.lines.Next() {
			return 0, cmp.Or(r.lines.Err(), io.EOF)
		}
		r.pending = append(bytes.ToValidUTF8(r.lines.Bytes(), []byte("\ufffd")), '\n')
	}
	n := copy(p, r.pending)
	r.pending = r.pending[n:]
	return n, nil
}
