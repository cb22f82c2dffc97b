package sheet

import (
	"bytes"
	"encoding/csv"
	"errors"
	"regexp"
)

// Splitter splits rows into cells. It reuses its memory, for tables of millions of rows.
type Splitter struct {
	cells  [][]byte
	row    bytes.Reader
	quoted *csv.Reader // reads row
}

// The semicolon of a cell such as [6;2] parts no columns, so a byte that valid text
// lacks stands in for it.
const standIn = "\xff"

var bracketedCell = regexp.MustCompile(`(\[[-\d ]+);([-\d ]+\])`)

// Split returns the cells of a row, without their quotes and the blanks around them. They
// are valid until the next call. With an error of quoting, it splits at every separator.
func (s *Splitter) Split(row []byte, separator byte) (cells [][]byte, err error) {
	if separator == ';' {
		row = bracketedCell.ReplaceAll(row, []byte("${1}"+standIn+"${2}"))
	}
	cells = s.cells[:0]
	hasQuotes := bytes.IndexByte(row, '"') >= 0
	if hasQuotes {
		cells, err = s.appendQuoted(cells, row, separator)
	}
	if !hasQuotes || err != nil {
		start := 0
		for i, b := range row {
			if b == separator {
				cells = append(cells, row[start:i])
				start = i + 1
			}
		}
		cells = append(cells, row[start:])
	}
	for i, cell := range cells {
		cell = bytes.TrimSpace(cell)
		if err != nil {
			cell = bytes.Trim(cell, `" `)
		}
		if separator == ';' {
			cell = bytes.ReplaceAll(cell, []byte(standIn), []byte{';'})
		}
		cells[i] = cell
	}
	s.cells = cells
	return cells, err
}

func (s *Splitter) appendQuoted(cells [][]byte, row []byte, separator byte) ([][]byte, error) {
	if s.quoted == nil {
		s.quoted = csv.NewReader(&s.row)
		s.quoted.FieldsPerRecord, s.quoted.ReuseRecord = -1, true
	}
	s.row.Reset(row)
	s.quoted.Comma, s.quoted.TrimLeadingSpace = rune(separator), separator != '\t'
	record, err := s.quoted.Read()
	if bad, ok := errors.AsType[*csv.ParseError](err); ok {
		s.quoted = nil // It may still hold the rest of this row.
		return cells, bad.Err
	}
	for _, cell := range record {
		cells = append(cells, []byte(cell))
	}
	return cells, err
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
