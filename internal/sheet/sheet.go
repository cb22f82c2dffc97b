// Package sheet reads tables as people and spreadsheets save them.
package sheet

import (
	"cmp"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// Table is a table whose header has been found.
type Table struct {
	Columns []string // in lower case, without blanks around them
	Stray   []int    // the lines above the header that have too many cells for a title

	splitter Splitter
	comma    byte
	above    int      // lines up to and with the header
	lines    []string // below it
}

// Row is the cells of one line that are not empty, by column.
type Row struct {
	Line  int
	Cells map[string]string

	// Hash is set if the line starts with #, and Prose if a blank follows that. Only the
	// caller can tell a comment from a row whose first cell starts so.
	Hash, Prose bool
}

// MaxTitleLines is how far down a table may begin.
const MaxTitleLines = 50

// maxRowLines is how many lines the quoted cells of one row may run over.
const maxRowLines = 100

// Open reads a table. Its header is the first line that names one of the key columns,
// and what stands above that is a title. The text is read as [Lines], with commas,
// semicolons or tabs between columns.
func Open(r io.Reader, keys ...string) (*Table, error) {
	t, lines := new(Table), NewLines(r)
	var titles []string
	for t.Columns == nil && lines.Number < MaxTitleLines && lines.Next() {
		titles = append(titles, validText(lines))
		t.findHeader(validText(lines), keys)
	}
	t.above = lines.Number
	for t.Columns != nil && lines.Next() {
		t.lines = append(t.lines, validText(lines))
	}
	if err := lines.Err(); err != nil {
		return nil, err
	}
	if t.Columns == nil {
		return nil, fmt.Errorf("it has no header line; one of the columns must be named %s", strings.Join(keys, " or "))
	}
	for i, title := range titles[:len(titles)-1] {
		if row, _ := t.row(title); len(row.Cells) > 1 && !row.Prose {
			t.Stray = append(t.Stray, i+1)
		}
	}
	return t, checkColumns(t.Columns, t.above)
}

func validText(lines *Lines) string { return strings.ToValidUTF8(string(lines.Bytes()), "\ufffd") }

func (t *Table) findHeader(line string, keys []string) {
	for _, t.comma = range []byte(",;\t") {
		header, _ := t.split(line) // A title need not be CSV.
		for i := range header {
			header[i] = strings.ToLower(header[i])
		}
		if slices.ContainsFunc(keys, func(key string) bool { return slices.Contains(header, key) }) {
			t.Columns = slices.Clone(header)
			return
		}
	}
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

func (t *Table) split(text string) ([]string, error) { return t.splitter.Split([]byte(text), t.comma) }

// Rows yields the rows, less blank ones and repeats of the header. A row that cannot
// be read comes with an error, and costs no other.
func (t *Table) Rows() iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for i := 0; i < len(t.lines); {
			n := t.rowLines(t.lines[i:])
			row, err := t.row(strings.Join(t.lines[i:i+n], "\n"))
			row.Line = t.above + i + 1
			i += n
			if (err != nil || len(row.Cells) > 0) && !yield(row, err) {
				return
			}
		}
	}
}

// rowLines returns how many lines the first row takes: one, unless it opens a quote
// that a later line closes properly.
func (t *Table) rowLines(lines []string) int {
	odd := func(line string) bool { return strings.Count(line, `"`)%2 == 1 }
	if !odd(lines[0]) || strings.HasPrefix(lines[0], "#") {
		return 1
	}
	n := 2 + slices.IndexFunc(lines[1:min(len(lines), maxRowLines)], odd)
	if _, err := t.split(strings.Join(lines[:n], "\n")); err != nil {
		return 1
	}
	return n
}

func (t *Table) row(text string) (Row, error) {
	row := Row{Cells: map[string]string{}, Hash: strings.HasPrefix(text, "#"), Prose: strings.HasPrefix(text, "# ")}
	cells, err := t.split(text)
	header := true
	for i, cell := range cells {
		if cell == "" {
			continue
		}
		if i >= len(t.Columns) {
			tooMany := fmt.Errorf("it has more cells than the header's %d; put quotes round a cell that holds %q", len(t.Columns), t.comma)
			return row, cmp.Or(err, tooMany)
		}
		row.Cells[t.Columns[i]] = cell
		header = header && strings.EqualFold(cell, t.Columns[i])
	}
	if header {
		clear(row.Cells)
	}
	return row, err
}
