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
type Writer struct {
	Title, Remark string // stand above it as text; they may be empty
	Header        []string
	Rows          [][]string
}

// NewWriter starts a table with its header.
func NewWriter(header ...string) *Writer { return &Writer{Header: header} }

// Titled starts a table with its title and its header.
func Titled(title string, header ...string) *Writer { return &Writer{Title: title, Header: header} }

// Add adds a row, with its cells made printable.
func (t *Writer) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = printable.Text(fmt.Sprint(cell))
	}
	t.Rows = append(t.Rows, row)
}

func (t *Writer) lines() [][]string { return append([][]string{t.Header}, t.Rows...) }

// Text writes the table in aligned columns. Under a title, a header alone is left out.
func (t *Writer) Text(w io.Writer) {
	if t.Title != "" {
		fmt.Fprintln(w, printable.Lines(strings.TrimSpace(printable.Text(t.Title)+"\n"+t.Remark)))
	}
	if t.Title != "" && len(t.Rows) == 0 {
		return
	}
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range t.lines() {
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	columns.Flush()
}

// CSV writes the table as comma-separated values.
func (t *Writer) CSV(w io.Writer) {
	_ = csv.NewWriter(w).WriteAll(t.lines()) // The caller finds a failed write when it flushes w.
}
