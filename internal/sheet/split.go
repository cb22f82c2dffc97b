package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
	"strings"
)

// Splitter splits rows into cells. It reuses its reader, for tables of millions of rows.
type Splitter struct {
	row    bytes.Reader
	reader *csv.Reader // reads row
}

// The semicolon of a cell such as [6;2] parts no columns, so a byte that valid text
// lacks stands in for it.
const standIn = "\xff"

var bracketedCell = regexp.MustCompile(`(\[[-\d ]+);([-\d ]+\])`)

// Split returns the cells of a row, without their quotes and the blanks around them. The slice
// is valid until the next call. With an error of quoting, it splits as if there were no quotes.
func (s *Splitter) Split(row []byte, separator byte) ([]string, error) {
	if separator == ';' {
		row = bracketedCell.ReplaceAll(row, []byte("${1}"+standIn+"${2}"))
	}
	cells, err := s.read(row, separator)
	if err != nil {
		cells, _ = s.read(bytes.ReplaceAll(row, []byte(`"`), nil), separator)
	}
	for i, cell := range cells {
		if separator == ';' {
			cell = strings.ReplaceAll(cell, standIn, ";")
		}
		cells[i] = strings.TrimSpace(cell)
	}
	return cells, err
}

func (s *Splitter) read(row []byte, separator byte) ([]string, error) {
	if s.reader == nil {
		s.reader = csv.NewReader(&s.row)
		s.reader.FieldsPerRecord, s.reader.ReuseRecord = -1, true
	}
	s.row.Reset(row)
	s.reader.Comma, s.reader.TrimLeadingSpace = rune(separator), separator != '\t'
	cells, err := s.reader.Read() // An empty row gives no cells.
	if bytes.IndexByte(row, '\n') >= 0 {
		s.reader = nil // It may still hold the rest of this row.
	}
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		return nil, bad.Err
	}
	return cells, nil
}

// Separator returns a line's first comma, semicolon or tab outside quotes and square
// brackets. A tab in front of all text does not count, but is the default.
func Separator(line []byte) byte {
	indented := true
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == ',' || b == ';' || b == '\t' && !indented:
			return b
		case b == '"':
			i += 1 + bytes.IndexByte(line[i+1:], '"')
		case b == '[':
			i += 1 + bytes.IndexByte(line[i+1:], ']')
		}
		indented = indented && line[i] <= ' '
	}
	return '\t'
}
