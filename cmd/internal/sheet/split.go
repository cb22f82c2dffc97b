package sheet

import "bytes"

// Split appends the cells of one line to cells, without their quotes and the
// blanks around them. It copies nothing, and is for tables of millions of rows
// with no line breaks or quotes of their own in the cells that matter.
//
// The line's first comma, semicolon or tab is its separator. None counts inside
// quotes or square brackets, so that [6;2] stays whole among semicolons.
func Split(cells [][]byte, line []byte) [][]byte {
	separator, start := separatorOf(line), 0
	for i := 0; i < len(line); i++ {
		switch b := line[i]; {
		case b == separator:
			cells, start = append(cells, trim(line[start:i])), i+1
		case b == '"' || b == '[' && separator == ';':
			i = closing(line, i)
		}
	}
	return append(cells, trim(line[start:]))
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

func trim(cell []byte) []byte {
	plain := func(b byte) bool { return b > '"' && b < 0x80 }
	if len(cell) == 0 || plain(cell[0]) && plain(cell[len(cell)-1]) {
		return cell
	}
	return unwrap(cell)
}

func unwrap(cell []byte) []byte {
	// Files that were joined keep their byte order marks in mid-text.
	cell = bytes.TrimSpace(bytes.TrimPrefix(cell, []byte("\ufeff")))
	if last := len(cell) - 1; last > 0 && cell[0] == '"' && cell[last] == '"' {
		return bytes.TrimSpace(cell[1:last])
	}
	return cell
}
