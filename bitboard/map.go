package bitboard

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Map is a grid with walls and, usually, start cells.
type Map struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Walls  []Cell `json:"walls,omitempty"`
	Starts []Cell `json:"starts,omitempty"` // of players 0, 1 and so on
}

// maxMapBytes is far more than the largest map takes in any encoding.
const maxMapBytes = 1 << 20

// ReadMap reads a line "W H" and then H rows, the top one first: # is a wall, a
// blank is free, and 1 to 9 are the starts of players 0 to 8.
//
// It takes UTF-8, or UTF-16 with a byte order mark, and any line ending. A
// short row ends in free cells, because editors trim trailing blanks.
func ReadMap(r io.Reader) (*Map, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	data, err := io.ReadAll(io.LimitReader(decoded, maxMapBytes+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxMapBytes {
		return nil, fmt.Errorf("over 1 MiB long; a map has at most %dx%d cells", MaxSide, MaxSide)
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n", "\u00a0", " ").Replace(string(data))

	var m mapReader
	number := 0
	for line := range strings.Lines(text) {
		number++
		if err := m.readLine(strings.TrimRight(line, " \t\n")); err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
	}
	if err := m.finish(); err != nil {
		return nil, fmt.Errorf("line %d: %w", number+1, err)
	}
	return &m.Map, nil
}

type mapReader struct {
	Map
	rows   int
	starts [9]*Cell
}

func (m *mapReader) readLine(line string) error {
	switch {
	case m.rows < m.Height:
		m.rows++
		return m.readRow([]rune(line), m.Height-m.rows)
	case line == "":
		return nil
	case m.Height == 0:
		return m.readSize(line)
	}
	return fmt.Errorf("%.70q follows the last of the %d rows", line, m.Height)
}

func (m *mapReader) readSize(line string) (err error) {
	fields := strings.Fields(line)
	if m.Width, m.Height, err = ParseSize(strings.Join(fields, "x")); err != nil || len(fields) != 2 {
		return fmt.Errorf("%.70q is not a size; a map starts with its width and height, as in \"15 15\", each from 1 to %d", line, MaxSide)
	}
	return nil
}

func (m *mapReader) readRow(row []rune, y int) error {
	if len(row) > m.Width {
		return fmt.Errorf("the row has %d cells, but the width is %d", len(row), m.Width)
	}
	for x, r := range row {
		switch {
		case r == '#':
			m.Walls = append(m.Walls, Cell{x, y})
		case '1' <= r && r <= '9':
			if m.starts[r-'1'] != nil {
				return fmt.Errorf("start %c is there twice; each player has one", r)
			}
			m.starts[r-'1'] = &Cell{x, y}
		case r != ' ':
			return fmt.Errorf("column %d is %q; a map holds only #, blanks and the starts 1 to 9", x+1, r)
		}
	}
	return nil
}

func (m *mapReader) finish() error {
	if m.Height == 0 {
		return errors.New("the map is empty; it starts with its width and height, as in \"15 15\"")
	}
	if m.rows < m.Height {
		return fmt.Errorf("the map ends after %d of its %d rows; a row with no wall still needs its line", m.rows, m.Height)
	}
	for i, c := range m.starts {
		if c == nil {
			continue
		}
		if i != len(m.Starts) {
			return fmt.Errorf("the map has start %d but no start %d; number them from 1, without gaps", i+1, len(m.Starts)+1)
		}
		m.Starts = append(m.Starts, *c)
	}
	return nil
}
