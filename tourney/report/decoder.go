package report

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/internal/sheet"
	"github.com/tron/tron/tourney/game"
)

// A decoder turns the lines of one result file into rows.
type decoder struct {
	row              row
	splitter         sheet.Splitter
	cells            []string
	fields           fields
	header           *header  // nil while the columns go by their order
	titles           []string // the lines above the first row
	lines, titleLine int      // how many were decoded, and which was the first title
	begun            bool     // a row or a header has been seen
}

// A header says which cell of a line each column is.
type header struct {
	places [columnCount]int // -1 for a missing game number
	width  int
}

// decode reads a line. If it reports a game, that is in d.row.
func (d *decoder) decode(line []byte) (isGame bool, err error) {
	d.lines++
	d.cells, _ = d.splitter.Split(line, sheet.Separator(line)) // Stray quotes do no harm, for every cell is checked.
	if isBlank(d.cells) {
		return false, nil
	}
	if d.header != nil {
		err = d.header.pick(&d.fields, d.cells)
	} else {
		err = pickInOrder(&d.fields, d.cells)
	}
	if err == nil {
		err = d.row.parse(&d.fields)
	}
	if err == nil {
		d.begun = true
		return true, nil
	}
	return false, d.excuse(line, err)
}

func isBlank(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return len(cell) > 0 })
}

// excuse returns the fault of a line that is no row, unless it is a header, a
// title or a comment.
func (d *decoder) excuse(line []byte, fault error) error {
	text := strings.ToLower(strings.Join(d.cells, ","))
	switch {
	case bytes.IndexByte(line, 0) >= 0:
		return errors.New("it is not text; save the file as CSV, in UTF-8 or in UTF-16 with a byte order mark")
	case resemblesRow(string(line), d.cells):
		return fault
	case strings.HasPrefix(text, "locations,starts,"):
		return errors.New("these are the starts of a census, not games; give the census's folder")
	}
	if h, err := findHeader(d.cells); h != nil || err != nil {
		d.header, d.begun = h, true
		return err
	}
	if !d.begun && len(d.titles) < sheet.MaxTitleLines {
		d.titles, d.titleLine = append(d.titles, text), cmp.Or(d.titleLine, d.lines)
	}
	// Files that were joined repeat their titles.
	if slices.Contains(d.titles, text) || text == "#" || strings.HasPrefix(text, "# ") {
		return nil
	}
	return fault
}

// resemblesRow tells a damaged row from a title: it has a start cell, begins
// with a number, or holds several, or more of them than words.
func resemblesRow(line string, cells []string) bool {
	for i, b := range line {
		if b != '[' {
			continue
		}
		if x, rest := cutAfter('[', line[i:]); x >= 0 && len(rest) > 0 && rest[0] == ';' {
			return true
		}
	}
	numbers, others := 0, 0
	for _, cell := range cells {
		if len(cell) == 0 {
			continue
		}
		if len(strings.Trim(cell, "0123456789x ")) > 0 || !strings.ContainsAny(cell, "0123456789") {
			others++
			continue
		}
		numbers++
		if others == 0 || numbers == 3 {
			return true
		}
	}
	return numbers > others
}

// findHeader returns nil unless the cells name every column of a result row.
func findHeader(cells []string) (_ *header, twice error) {
	h := &header{width: len(cells)}
	for column, name := range columnNames {
		named := func(cell string) bool { return strings.EqualFold(strings.TrimLeft(cell, "# "), name) }
		place := slices.IndexFunc(cells, named)
		if place < 0 && column != numberColumn {
			return nil, nil
		}
		h.places[column] = place
		if slices.ContainsFunc(cells[place+1:], named) {
			twice = fmt.Errorf("two columns are named %q", name)
		}
	}
	if h.places[numberColumn] < 0 && h.places[sizeColumn] == 1 {
		h.places[numberColumn] = 0 // under any name
	}
	return h, twice
}

func (h *header) pick(f *fields, cells []string) error {
	if len(cells) > h.width && !isBlank(cells[h.width:]) {
		return fmt.Errorf("it has %d cells, but the header has %d", len(cells), h.width)
	}
	for column, place := range h.places {
		switch {
		case place >= len(cells):
			return fmt.Errorf("it ends before the column %q", columnNames[column])
		case place < 0:
			f[column] = ""
		default:
			f[column] = cells[place]
		}
	}
	return nil
}

// pickInOrder finds the columns by the start cells, whose place tells whether
// there is a number in front.
func pickInOrder(f *fields, cells []string) error {
	at := slices.IndexFunc(cells, func(cell string) bool { return len(cell) > 0 && cell[0] == '[' })
	first, end := at-locationsColumn+sizeColumn, at-locationsColumn+columnCount
	if at < 0 {
		return fmt.Errorf("it has no start cells, as in [0;0] [6;2]; a result row is %s", game.RowHeader)
	}
	if first < 0 || end > len(cells) || !isBlank(cells[:max(first-1, 0)]) || !isBlank(cells[end:]) {
		return fmt.Errorf("its %d cells are not a result row, which is %s, with or without a number in front", len(cells), game.RowHeader)
	}
	f[numberColumn] = ""
	if first > 0 {
		f[numberColumn] = cells[first-1]
	}
	copy(f[sizeColumn:], cells[first:end])
	return nil
}
