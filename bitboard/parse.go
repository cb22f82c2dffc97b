package bitboard

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
)

// ParseSize reads a grid size, written N or WxH.
func ParseSize(text string) (width, height int, err error) {
	w, h, found := strings.Cut(strings.NewReplacer("X", "x", "×", "x").Replace(text), "x")
	if !found {
		h = w
	}
	width, errW := strconv.Atoi(strings.TrimSpace(w))
	height, errH := strconv.Atoi(strings.TrimSpace(h))
	if errW != nil || errH != nil || !sizeAllowed(width, height) {
		return 0, 0, fmt.Errorf("%q is not a size; give N or WxH, with each side from 1 to %d", text, MaxSide)
	}
	return width, height, nil
}

func sizeAllowed(width, height int) bool {
	return min(width, height) >= 1 && max(width, height) <= MaxSide
}

// ParseCells reads a list of cells, written "0,0 6,2" or "[0;0] [6;2]".
func ParseCells(text string) ([]Cell, error) {
	var cells []Cell
	for rest := text; ; {
		rest = strings.TrimLeftFunc(rest, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == ';' })
		if rest == "" {
			return cells, nil
		}
		cell, after, ok := cutCell(rest)
		if !ok {
			return nil, fmt.Errorf("cannot read a cell at %q; write each as x,y or [x;y], with blanks between", rest)
		}
		cells, rest = append(cells, cell), after
	}
}

// cutCell reads the cell that text starts with.
func cutCell(text string) (c Cell, rest string, ok bool) {
	rest, bracketed := strings.CutPrefix(text, "[")
	if c.X, rest, ok = cutNumber(rest); !ok || rest == "" || rest[0] != ',' && rest[0] != ';' {
		return c, rest, false
	}
	if c.Y, rest, ok = cutNumber(rest[1:]); ok && bracketed {
		rest, ok = strings.CutPrefix(rest, "]")
	}
	return c, rest, ok
}

// cutNumber reads the number that text starts with, and the blanks around it.
func cutNumber(text string) (n int, rest string, ok bool) {
	text = strings.TrimSpace(text)
	rest = strings.TrimLeft(text, "-0123456789")
	n, err := strconv.Atoi(text[:len(text)-len(rest)])
	return n, strings.TrimSpace(rest), err == nil
}

// ParseLine reads move letters, as in UDRx, in either case. Blanks and commas
// between them are skipped.
func ParseLine(text string) (Line, error) {
	var line Line
	for _, r := range text {
		if unicode.IsSpace(r) || r == ',' {
			continue
		}
		m := strings.IndexRune("urdlx", unicode.ToLower(r))
		if m < 0 {
			return nil, fmt.Errorf("letter %d is %q; the moves are U, R, D, L and x", len(line)+1, r)
		}
		line = append(line, Move(m))
	}
	return line, nil
}
