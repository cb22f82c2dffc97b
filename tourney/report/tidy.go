package report

import (
	"cmp"
	"io"
	"strconv"

	"github.com/tron/tron/tourney/game"
)

const tidyHeader = "source,game,width,height,players,coalitions,first,winner,strokes," +
	"start,coalition_size,solo_depth,coalition_depth,solo_first,solo_x,solo_y,distance,solo_won\n"

// A tidyTable writes a row for each game, in which every cell is a whole number or empty.
type tidyTable struct {
	w      io.Writer
	source int // the number of the path that is being read, from 1
	line   []byte
	err    error // of the first write that failed
}

// add writes a game. The header comes with the first, so that a refusal leaves no output.
func (t *tidyTable) add(r *row, g *soloGame) {
	if t.line == nil {
		_, t.err = io.WriteString(t.w, tidyHeader)
	}
	t.line = t.line[:0]
	t.numbers(t.source)
	t.optional(r.number, r.number != noNumber)
	t.numbers(r.width, r.height, len(r.locations), len(r.members), r.first)
	t.optional(int64(r.winner), r.winner != game.NoWinner)
	t.numbers(r.strokes)
	if g == nil {
		t.line = append(t.line, ",,,,,,,,,"...)
	} else {
		t.addSolo(r, g)
	}
	t.line[len(t.line)-1] = '\n'
	_, err := t.w.Write(t.line)
	t.err = cmp.Or(t.err, err)
}

func (t *tidyTable) addSolo(r *row, g *soloGame) {
	t.numbers(int(g.run), int(g.coalitionSize))
	t.optional(int64(g.soloDepth), g.soloDepth < firstBot)
	t.optional(int64(g.coalitionDepth), g.coalitionDepth < firstBot)
	soloFirst := 0
	if g.first == solo {
		soloFirst = 1
	}
	start := r.locations[g.player]
	t.numbers(soloFirst, start.X, start.Y, g.distance(r), int(g.won))
}

func (t *tidyTable) numbers(list ...int) {
	for _, n := range list {
		t.optional(int64(n), true)
	}
}

func (t *tidyTable) optional(n int64, given bool) {
	if given {
		t.line = strconv.AppendInt(t.line, n, 10)
	}
	t.line = append(t.line, ',')
}
