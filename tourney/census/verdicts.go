package census

import (
	"bytes"
	"context"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney/internal/journal"
)

// Verdicts reads what the folder's journals hold so far. Its result tells whether the counted coalition
// wins from some cells, one for each player, and whether the census has solved that start at all.
func Verdicts(ctx context.Context, dir string) (func(cells []bitboard.Cell) (wins, solved bool), error) {
	p, m, err := open(dir)
	if err != nil {
		return nil, err
	}
	won := map[uint64]bool{} // by the start that stands for its class
	err = journal.Visit(ctx, dir, m, func(job uint64, line []byte) error {
		if len(line) > 0 {
			won[p.class(p.startsOf(job)[0])[0]] = !bytes.HasSuffix(line, []byte(lost))
		}
		return nil
	})
	return func(cells []bitboard.Cell) (wins, solved bool) {
		var places []int
		for _, cell := range cells {
			if place := slices.Index(p.cells, cell); place >= 0 && !slices.Contains(places, place) {
				places = append(places, place)
			}
		}
		if len(places) == len(cells) && len(places) == p.players {
			wins, solved = won[p.classOf(places)[0]]
		}
		return wins, solved
	}, err
}
