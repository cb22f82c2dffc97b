package sheet

import (
	"encoding/csv"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/tron/tron/internal/printable"
)

// Writer gathers rows under a header, and writes them as text or as CSV.
type Writer struct{ rows [][]string }

// NewWriter starts a table with its header.
func NewWriter(header ...string) *Writer { return &Writer{[][]string{header}} }

// Add adds a row, with its cells made printable.
func (t *Writer) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = printable.Text(fmt.Sprint(cell))
	}
	t.rows = append(t.rows, row)
}

// Text writes the table in aligned columns.
func (t *Writer) Text(w io.Writer) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range t.rows {
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	columns.Flush()
}

// CSV writes the table as comma-separated values.
func (t *Writer) CSV(w io.Writer) {
	_ = csv.NewWriter(w).WriteAll(t.rows) // The caller finds a failed write when it flushes w.
}
