package cli

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/tron/tron/internal/printable"
	"github.com/tron/tron/internal/sheet"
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
		_, _ = out.WriteString(printable.JSON(text.String())) // The error stays with out.
	case CSV:
		r.CSV(out)
	default:
		r.Text(out)
	}
	return out.Flush()
}

// Table is rows under a header, for printing as text or as CSV.
type Table = sheet.Writer

// NewTable starts a table with its header.
func NewTable(header ...string) *Table { return sheet.NewWriter(header...) }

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
