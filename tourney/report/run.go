package report

import (
	"cmp"
	"slices"

	"github.com/tron/tron/bitboard"
)

// A run is the games that a sweep plays from one start: they follow each other,
// with rising numbers and rising depths. Any other game is a run of its own.
type run struct {
	design
	id uint64 // from 1

	// The latest game.
	number    int64
	key       key
	first     int
	locations []bitboard.Cell
}

// join returns the id of the run that a game belongs to.
func (u *run) join(r *row, k key) uint64 {
	if !u.continuesWith(r, k) {
		u.id, u.first, u.locations = u.id+1, r.first, append(u.locations[:0], r.locations...)
	}
	u.number, u.key = r.number, k
	return u.id
}

func (u *run) continuesWith(r *row, k key) bool {
	if u.number == noNumber || r.number <= u.number {
		return false
	}
	if n := u.combinations; n > 0 && (r.number-1)/n != (u.number-1)/n {
		return false
	}
	deeper := cmp.Or(cmp.Compare(k.soloDepth, u.key.soloDepth), cmp.Compare(k.coalitionDepth, u.key.coalitionDepth)) > 0
	return deeper && k.width == u.key.width && k.height == u.key.height && k.first == u.key.first &&
		r.first == u.first && slices.Equal(r.locations, u.locations)
}
