package sheet

import "bytes"

// Split returns the cells of one line, without their quotes and the blanks around
// them. It is for tables of millions of rows, so it copies nothing and reuses the
// memory of cells. A doubled quote stays doubled.
//
// The line's first comma, semicolon or tab is its separator. That does not count
// inside quotes, nor a semicolon inside square brackets, so that [6;2] stays whole.
func Split(cells [][]byte, line []byte) [][]byte {
	cells, separator := cells[:0], separatorOf(line)
	if separator == ';' || bytes.IndexByte(line, '"') >= 0 {
		return splitEnclosed(cells, line, separator)
	}
	start := 0
	for i, b := range line {
		if b == separator {
			cells, start = append(cells, line[start:i]), i+1
		}
	}
	return trimAll(append(cells, line[start:]))
}

// splitEnclosed is the slower way, for a line whose cells may hold its separator.
func splitEnclosed(cells [][]byte, line []byte, separator byte) [][]byte {
	start := 0
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == separator:
			cells, start = append(cells, line[start:i]), i+1
		case b == '"' || b == '[' && separator == ';':
			i = closing(line, i)
		}
	}
	return trimAll(append(cells, line[start:]))
}

func separatorOf(line []byte) byte {
	indented := true
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == ',' || b == ';' || b == '\t' && !indented:
			return b
		case b == '"' || b == '[':
			i, indented = closing(line, i), false
		case b > ' ':
			indented = false
		}
	}
	return '\t'
}

// closing returns where the quote or bracket at i is closed, or i if it is not.
func closing(line []byte, i int) int {
	end := line[i]
	if end == '[' {
		end = ']'
	}
	return i + 1 + bytes.IndexByte(line[i+1:], end)
}

func trimAll(cells [][]byte) [][]byte {
	plain := func(b byte) bool { return b > '"' && b < 0x80 }
	for i, cell := range cells {
		if len(cell) > 0 && !(plain(cell[0]) && plain(cell[len(cell)-1])) {
			cells[i] = unwrap(cell)
		}
	}
	return cells
}

func unwrap(cell []byte) []byte {
	// Files that were joined keep their byte order marks in mid-text.
	cell = bytes.TrimSpace(bytes.TrimPrefix(cell, []byte("\ufeff")))
	if last := len(cell) - 1; last > 0 && cell[0] == '"' && cell[last] == '"' {
		return bytes.TrimSpace(cell[1:last])
	}
	return cell
}
