package census

import (
	"bytes"
	"context"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/internal/journal"
)

// Verdicts are the results of a census, start by start.
type Verdicts struct {
	starts *starts
	places map[bitboard.Cell]int
	wins   map[uint64]bool // by the start that stands for its class
}

// ReadVerdicts returns those that the folder's journals hold so far.
func ReadVerdicts(ctx context.Context, dir string) (*Verdicts, error) {
	p, m, err := open(dir)
	if err != nil {
		return nil, err
	}
	v := &Verdicts{p.starts, map[bitboard.Cell]int{}, map[uint64]bool{}}
	for place, cell := range p.cells {
		v.places[cell] = place
	}
	return v, journal.Visit(ctx, dir, m, func(job uint64, line []byte) error {
		if len(line) > 0 {
			v.wins[p.class(p.startsOf(job)[0])[0]] = !bytes.HasSuffix(line, []byte(lost))
		}
		return nil
	})
}

// Wins reports whether the counted coalition wins from some cells, one for each player.
// Solved is false if the census does not hold that start.
func (v *Verdicts) Wins(cells []bitboard.Cell) (wins, solved bool) {
	var places []int
	for _, cell := range cells {
		place, free := v.places[cell]
		if !free || slices.Contains(places, place) {
			return false, false
		}
		places = append(places, place)
	}
	if len(places) != v.starts.players {
		return false, false
	}
	wins, solved = v.wins[v.starts.classOf(places)[0]]
	return wins, solved
}
