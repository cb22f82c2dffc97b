package report

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

// The columns of a result row, and the number that may stand in front of it.
const (
	numberColumn = iota
	sizeColumn
	winnerColumn
	strokesColumn
	firstColumn
	playersColumn
	coalitionsColumn
	locationsColumn
	membersColumn
	depthsColumn
	columnCount
)

var columnNames = strings.Split("game,"+game.RowHeader, ",")

const (
	noNumber  = -1
	maxNumber = 1e15

	// Where trails vanish, every player can cover the grid once more.
	maxStrokes = bitboard.MaxSide * bitboard.MaxSide * bitboard.MaxPlayers
)

// A row is one game. Its slices are reused from row to row.
type row struct {
	number                 int64 // or noNumber
	width, height          int
	winner, strokes, first int
	locations              []bitboard.Cell
	members                []int
	depths                 []int // 0 for a bot; empty if no depth is known
}

// fields are the cells of a line by column.
type fields [columnCount]string

// parse reads and checks a row.
func (r *row) parse(f *fields) error {
	p := parser{fields: f}
	r.number, r.winner = noNumber, game.NoWinner
	if len(f[numberColumn]) > 0 {
		r.number = p.number(numberColumn, 0, maxNumber)
	}
	r.width, r.height = p.size()
	players := int(p.number(playersColumn, 2, bitboard.MaxPlayers))
	coalitions := int(p.number(coalitionsColumn, 2, int64(players)))
	if len(f[winnerColumn]) > 0 || players > 2 { // only two players can draw
		r.winner = int(p.number(winnerColumn, 0, int64(coalitions-1)))
	}
	r.strokes = int(p.number(strokesColumn, 1, maxStrokes))
	r.first = int(p.number(firstColumn, 0, int64(players-1)))
	r.locations = p.locations(r.locations[:0], players, r.width, r.height)
	r.members, r.depths = p.list(r.members[:0], membersColumn, coalitions, players), r.depths[:0]
	if len(f[depthsColumn]) > 0 {
		r.depths = p.list(r.depths, depthsColumn, coalitions, search.MaxDepth)
	}
	if sum(r.members) != players {
		p.fail(membersColumn, "numbers that add up to the %d players", players)
	}
	return p.err
}

func sum(list []int) (total int) {
	for _, n := range list {
		total += n
	}
	return total
}

// A parser reads the fields of a row, and keeps the first fault.
type parser struct {
	fields *fields
	err    error
}

func (p *parser) fail(column int, want string, args ...any) {
	if p.err == nil {
		p.err = fmt.Errorf("%s is %.80q, but must be %s", columnNames[column], p.fields[column], fmt.Sprintf(want, args...))
	}
}

func (p *parser) number(column int, least, most int64) int64 {
	n := wholeNumber(p.fields[column])
	if n < least || n > most {
		p.fail(column, "a whole number from %d to %d", least, most)
	}
	return n
}

func (p *parser) size() (width, height int) {
	w, rest := cutNumber(p.fields[sizeColumn])
	h := w
	if len(rest) > 0 && (rest[0] == 'x' || rest[0] == 'X') {
		h = wholeNumber(rest[1:])
	} else if len(rest) > 0 {
		w = wholeNumber(p.fields[sizeColumn])
		h = w
	}
	if min(w, h) < 1 || max(w, h) > bitboard.MaxSide {
		p.fail(sizeColumn, "N or WxH, from 1 to %d", bitboard.MaxSide)
	}
	return int(w), int(h)
}

func (p *parser) list(list []int, column, coalitions, most int) []int {
	text := p.fields[column]
	for len(text) > 0 {
		n, rest := cutNumber(text)
		if column == depthsColumn && strings.HasPrefix(text, "bot") {
			n, rest = 0, text[len("bot"):]
		} else if n < 1 || n > int64(most) {
			break
		}
		list, text = append(list, int(n)), skipBlanks(rest)
	}
	if len(text) > 0 || len(list) != coalitions {
		p.fail(column, "a number from 1 to %d for each of the %d coalitions", most, coalitions)
	}
	return list
}

func (p *parser) locations(cells []bitboard.Cell, players, width, height int) []bitboard.Cell {
	text := p.fields[locationsColumn]
	for len(text) > 0 && len(cells) < players {
		x, rest := cutAfter('[', text)
		y, rest := cutAfter(';', rest)
		if min(x, y) < 0 || x >= int64(width) || y >= int64(height) || len(rest) == 0 || rest[0] != ']' {
			break
		}
		c := bitboard.Cell{X: int(x), Y: int(y)}
		if slices.Contains(cells, c) {
			p.fail(locationsColumn, "a different cell for each player")
		}
		cells, text = append(cells, c), skipBlanks(rest[1:])
	}
	if len(text) > 0 || len(cells) != players {
		p.fail(locationsColumn, "a cell [x;y] of the %dx%d grid for each of the %d players", width, height, players)
	}
	return cells
}

// cutNumber splits off a leading number. It gives -1 if there is none, and
// leaves in rest the digits that would overflow.
func cutNumber(text string) (n int64, rest string) {
	i := 0
	for ; i < len(text) && i < 18 && text[i]-'0' <= 9; i++ {
		n = 10*n + int64(text[i]-'0')
	}
	if i == 0 {
		n = -1
	}
	return n, text[i:]
}

// cutAfter is cutNumber for a number that must follow a mark.
func cutAfter(mark byte, text string) (n int64, rest string) {
	if len(text) == 0 || text[0] != mark {
		return -1, ""
	}
	return cutNumber(skipBlanks(text[1:]))
}

func skipBlanks(text string) string { return strings.TrimLeft(text, " ") }

// wholeNumber reads a number as a spreadsheet, R or pandas may write it: 7, 7.0,
// 7,00 or 1e+05. It gives -1 for anything else.
func wholeNumber(text string) int64 {
	n, rest := cutNumber(text)
	if n < 0 || len(rest) == 0 {
		return n
	}
	x, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	mayBeThousands := len(rest) == 4 && (rest[0] == '.' || rest[0] == ',')
	if err != nil || mayBeThousands || x != math.Trunc(x) || x > maxNumber {
		return -1
	}
	return int64(x)
}
