package search

import (
	"math/bits"
	"math/rand/v2"

	"github.com/tron/tron/bitboard"
)

// A moveList is up to four moves, two bits each with the first lowest, below a
// single 1 that marks the end.
type moveList uint16

const noMoves moveList = 1

func (l moveList) empty() bool                      { return l == noMoves }
func (l moveList) first() bitboard.Move             { return bitboard.Move(l & 3) }
func (l moveList) rest() moveList                   { return l >> 2 }
func (l moveList) prepend(m bitboard.Move) moveList { return l<<2 | moveList(m) }

func only(m bitboard.Move) moveList { return noMoves.prepend(m) }

// startingWith moves m to the front, if it is in the list.
func (l moveList) startingWith(m bitboard.Move) moveList {
	for shift := 0; !(l >> shift).empty(); shift += 2 {
		if (l >> shift).first() == m {
			return (l>>(shift+2)<<shift | l&(1<<shift-1)).prepend(m)
		}
	}
	return l
}

// A ranking is the four moves, best first, as in a moveList. It is stored
// relative to the order of the rules, so that fresh memory holds that order.
type ranking uint8

const rulesOrder = 3<<6 | 2<<4 | 1<<2

// lists holds the moves of each set in the order of each ranking, which saves
// sorting at every node.
var lists = func() (lists [256][16]moveList) {
	for r := range lists {
		order := r ^ rulesOrder
		if 1<<(order&3)|1<<(order>>2&3)|1<<(order>>4&3)|1<<(order>>6) != 15 {
			continue // not a permutation
		}
		for set := range lists[r] {
			list := noMoves
			for shift := 6; shift >= 0; shift -= 2 {
				if m := bitboard.Move(order >> shift & 3); bitboard.MoveSet(set).Has(m) {
					list = list.prepend(m)
				}
			}
			lists[r][set] = list
		}
	}
	return lists
}()

// An ordering is all that a worker has learnt about good moves.
type ordering struct {
	history  []record // the history heuristic, by player and square; its length is a power of two
	counters counterTable
	failures failureTable
}

// sizeFor returns the size of one thread's part of some slots. It is a power of two.
// Many threads get small tables, whose collisions only make the ordering worse.
func sizeFor(threads, slots int) int { return max(slots>>bits.Len(uint(threads-1)), 1<<12) }

func (o *ordering) clear() {
	clear(o.history)
	clear(o.counters)
	clear(o.failures)
}

func (o *ordering) copyFrom(other *ordering) {
	o.history = append(o.history[:0], other.history...)
	o.counters = append(o.counters[:0], other.counters...)
	o.failures = append(o.failures[:0], other.failures...)
}

// shuffleHistory gives all squares one slight, random preference among their moves.
func (o *ordering) shuffleHistory(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	var r record
	for m := range r.scores {
		r.scores[m] = int16(random.IntN(64))
	}
	r.rank()
	for i := range o.history {
		o.history[i] = r
	}
}

// A record is how well each move of one player from one square has done lately.
type record struct {
	scores  [4]int16
	ranking ranking
}

func (w *worker) record(ply int, from bitboard.Square) *record {
	return &w.history[(int(w.plies[ply].history)+int(from))&(len(w.history)-1)]
}

// ordered returns the moves, the most promising first.
func (w *worker) ordered(ply int, from bitboard.Square, exits bitboard.MoveSet) moveList {
	return lists[w.record(ply, from).ranking][exits%16]
}

// reward notes that best cut the search at a ply, and the moves before it did
// not. Scores decay as they change, so they stay within about 1024 of 0.
func (w *worker) reward(ply, depth int, tried moveList, best bitboard.Move) {
	if tried.first() != best && depth >= w.counterFrom {
		w.storeCounterMoves(ply, depth, w.cursor.Exits(w.cursor.Head(ply)), 1<<best)
	}
	if w.tuning.NoHistory {
		return
	}
	r := w.record(ply, w.cursor.Head(ply))
	for ; tried.first() != best; tried = tried.rest() {
		r.scores[tried.first()] -= 256 + r.scores[tried.first()]>>2
	}
	r.scores[best%4] += 256 - r.scores[best%4]>>2
	if moveList(r.ranking^rulesOrder).first() != best {
		r.rank()
	}
}

// rank sorts the moves by score, the earlier move first on a tie.
func (r *record) rank() {
	key := func(m int) int { return int(r.scores[m])<<2 | 3 - m }
	a, b, c, d := key(0), key(1), key(2), key(3)
	a, b, c, d = max(a, b), min(a, b), max(c, d), min(c, d)
	a, c, b, d = max(a, c), min(a, c), max(b, d), min(b, d)
	b, c = max(b, c), min(b, c)
	r.ranking = ^ranking(a&3|b&3<<2|c&3<<4|d&3<<6) ^ rulesOrder
}
