package cli

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"
	"golang.org/x/term"
)

// Format is the --format flag.
type Format string

// The formats.
const (
	Plain Format = "text"
	JSON  Format = "json"
	CSV   Format = "csv"
)

// Add adds the flag to a command that has rows to print.
func (f *Format) Add(cmd *cobra.Command) { f.add(cmd, Plain, JSON, CSV) }

// AddWithoutCSV adds the flag to a command that has no rows.
func (f *Format) AddWithoutCSV(cmd *cobra.Command) { f.add(cmd, Plain, JSON) }

func (f *Format) add(cmd *cobra.Command, formats ...Format) {
	*f = Plain
	Choice(cmd, f, "format", "how to print the result (default text)", formats...)
}

// Report is a result in each of its formats. The functions need not check their
// writes: Print does.
type Report struct {
	Text func(io.Writer)
	JSON any
	CSV  func(io.Writer)
}

// Print writes a report to the command's output.
func (f Format) Print(cmd *cobra.Command, r Report) error {
	out := bufio.NewWriter(cmd.OutOrStdout())
	switch f {
	case JSON:
		var text strings.Builder
		encoder := json.NewEncoder(&text)
		encoder.SetEscapeHTML(false)
		if err := encoder.Encode(r.JSON); err != nil {
			return err
		}
		_, _ = out.WriteString(printableJSON(text.String())) // The error stays with out.
	case CSV:
		r.CSV(out)
	default:
		r.Text(out)
	}
	return out.Flush()
}

// Table is rows under a header, for printing as text or as CSV.
type Table struct{ rows [][]string }

// NewTable starts a table with its header.
func NewTable(header ...string) *Table { return &Table{[][]string{header}} }

// Add adds a row, with its cells made [Printable].
func (t *Table) Add(cells ...any) {
	row := make([]string, len(cells))
	for i, cell := range cells {
		row[i] = Printable(fmt.Sprint(cell))
	}
	t.rows = append(t.rows, row)
}

// Text writes the table in aligned columns.
func (t *Table) Text(w io.Writer) {
	columns := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, row := range t.rows {
		fmt.Fprintln(columns, strings.TrimRight(strings.Join(row, "\t"), "\t"))
	}
	columns.Flush()
}

// CSV writes the table as comma-separated values.
func (t *Table) CSV(w io.Writer) {
	_ = csv.NewWriter(w).WriteAll(t.rows) // Print reports a failed write
}

// AsText keeps a spreadsheet from running a user's text in a CSV cell as a formula.
func AsText(cell string) string {
	if strings.IndexAny(cell, "=+-@\t\r") == 0 {
		return "'" + cell
	}
	return cell
}

// IsTerminal reports whether w is a terminal that can move its cursor.
func IsTerminal(w io.Writer) bool {
	f, ok := w.(*os.File)
	return ok && term.IsTerminal(int(f.Fd())) && os.Getenv("TERM") != "dumb"
}

// TerminalSize returns the size of w, or zeros if it is no terminal.
func TerminalSize(w io.Writer) (columns, rows int) {
	if IsTerminal(w) {
		columns, rows, _ = term.GetSize(int(w.(*os.File).Fd()))
	}
	return max(columns, 0), max(rows, 0)
}

// Colour reports whether what is written to w should be in colour.
func Colour(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && IsTerminal(w) }
