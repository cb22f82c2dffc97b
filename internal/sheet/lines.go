package sheet

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxLineBytes = 1 << 20

// ErrLongLine is the fault of a line that is too long for any table.
var ErrLongLine = errors.New("it is over 1 MiB long")

// Lines reads UTF-8, or UTF-16 with a byte order mark, with any line ending.
// Checking UTF-8 is slow, and is left to those who keep the text.
type Lines struct {
	Number  int // of the current line, from 1
	scanner *bufio.Scanner
}

// NewLines starts before the first line.
func NewLines(r io.Reader) *Lines {
	scanner := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	scanner.Buffer(nil, maxLineBytes)
	scanner.Split(scanLines)
	return &Lines{scanner: scanner}
}

// Next moves on to the next line, and reports whether there is one.
func (l *Lines) Next() bool {
	more := l.scanner.Scan()
	if more {
		l.Number++
	}
	return more
}

// Bytes returns the current line, which is valid until the next. Files that were
// joined have byte order marks in mid-text, which are dropped too.
func (l *Lines) Bytes() []byte { return bytes.TrimPrefix(l.scanner.Bytes(), []byte("\ufeff")) }

// Err returns what stopped the reading, or nil at the end of the text.
func (l *Lines) Err() error {
	err := l.scanner.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return fmt.Errorf("line %d: %w", l.Number+1, ErrLongLine)
	}
	return err
}

// scanLines splits at LF, CRLF or CR.
func scanLines(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for i, b := range data {
		if b > '\r' || b != '\n' && b != '\r' {
			continue
		}
		if b == '\r' && (i+1 == len(data) || data[i+1] == '\n') {
			break
		}
		return i + 1, data[:i], nil
	}
	return bufio.ScanLines(data, atEOF)
}
