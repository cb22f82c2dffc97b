package match

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/tron/tron/tourney/game"
	"github.com/tron/tron/tourney/internal/roster"
	"github.com/tron/tron/tourney/stats"
)

// Result is the outcome of a match, or of one shard of it.
type Result struct {
	Games     uint64
	Standings []Standing // the best score first
	Test      *Test      // with an SPRT

	// DistinctGames counts games with the same grid, seats, starts and moves once.
	// Bots without chance repeat themselves, and that is no further evidence.
	DistinctGames uint64
	Estimated     bool // there were over 2^20 distinct games, and their number is from a sample
}

// Standing is how one bot did. A game's score is the share of the opponents that
// it outlasted, with half for a draw. Its own copies are no opponents.
type Standing struct {
	Name         string `json:"name"`
	Games        uint64 `json:"games"`
	Firsts       uint64 `json:"firsts"` // games that it won outright
	stats.Rating        // its margins go by the number of distinct rotations

	Rotations []uint64           `json:"rotations"` // by their score, the worst first; with two seats, the pentanomial
	Ends      map[string]uint64  `json:"ends"`      // its games, by [game.Seat.End]
	Against   map[string]float64 `json:"against"`   // its score against each bot that it met
}

// A tally counts rotations, by bot. All workers share one.
type tally struct {
	*plan
	sequence *sequence // with an SPRT
	variants Variants  // with a tuning

	mu            sync.Mutex
	games         uint64
	standings     []botTally
	seenGames     hashSet
	seenRotations []hashSet // by pairing
}

type botTally struct {
	games, firsts uint64
	rotations     []uint64 // by the half points that it got in one
	distinct      []uint64 // the same, without repeats, for an SPRT
	ends          map[string]uint64
	met, halves   []uint64  // by opponent
	moved         bool      // in a counted game
	fault         game.Seat // of the first counted game in which it had one
	faultGame     uint64
}

func newTally(p *plan, o Options) *tally {
	n, scores := len(p.bots.Specs), 2*p.Seats*(p.Seats-1)+1
	t := &tally{plan: p, variants: o.Variants, seenGames: hashSet{limit: mostHashes}}
	rotations := hashSet{limit: max(mostHashes/len(p.pairings), 4096)}
	if p.SPRT != nil { // It must know of each rotation whether it is new.
		rotations.limit = math.MaxInt
	}
	t.seenRotations = slices.Repeat([]hashSet{rotations}, len(p.pairings))
	for range n {
		t.standings = append(t.standings, botTally{
			rotations: make([]uint64, scores), distinct: make([]uint64, scores),
			ends: map[string]uint64{}, met: make([]uint64, n), halves: make([]uint64, n),
		})
	}
	if p.SPRT != nil {
		t.sequence = newSequence(t, o.OnPair)
	}
	return t
}

func (p *plan) decode(job uint64, lines []byte) ([]game.Stored, error) {
	games, decoder := make([]game.Stored, p.Seats), json.NewDecoder(bytes.NewReader(lines))
	for k := range games {
		if err := decoder.Decode(&games[k]); err != nil || len(games[k].Seats) != p.Seats {
			return nil, fmt.Errorf("rotation %d is stored as %.60q, which is no game", job+1, lines)
		}
	}
	return games, nil
}

// hash returns a number that only repeats of a game share.
func (p *plan) hash(job uint64, bots []int, g game.Stored) uint64 {
	text := binary.AppendUvarint(nil, uint64(p.grids[p.mapOf(job)]))
	for player, seat := range g.Seats {
		text = append(text, byte(bots[player]), byte(seat.Start.X), byte(seat.Start.Y))
	}
	sum := sha256.Sum256(append(text, g.Moves...))
	return binary.LittleEndian.Uint64(sum[:])
}

// Tally takes the lines of one rotation.
func (t *tally) Tally(job uint64, lines []byte) error {
	if t.sequence != nil {
		return t.sequence.add(job, lines)
	}
	return t.count(job, lines)
}

// counted returns how many rotations belong to the result. A test that has ended leaves out
// any that were finished beyond its last, though they stay in the journal.
func (t *tally) counted() uint64 {
	if t.sequence != nil {
		return t.sequence.read
	}
	return t.jobs()
}

func (t *tally) count(job uint64, lines []byte) error {
	games, err := t.decode(job, lines)
	if err = cmp.Or(err, t.bots.Count(job, lines)); err != nil {
		return err
	}
	seatings, hashes := make([][]int, len(games)), make([]uint64, len(games))
	for k, g := range games {
		seatings[k] = t.seating(job, k)
		hashes[k] = t.hash(job, seatings[k], g)
	}

	t.mu.Lock()
	defer t.mu.Unlock()
	halves := map[int]int{}
	var rotation uint64
	for k, g := range games {
		t.seenGames.add(hashes[k])
		rotation += hashes[k]
		t.games++
		for player, bot := range seatings[k] {
			halves[bot] += t.countSeat(g, seatings[k], player)
		}
	}
	isNew := t.seenRotations[job%uint64(len(t.pairings))].add(rotation)
	for bot, got := range halves {
		t.standings[bot].rotations[got]++
		if isNew {
			t.standings[bot].distinct[got]++
		}
	}
	if t.variants != nil {
		t.variants.Report(job, float64(halves[0]-halves[1])/float64(halves[0]+halves[1]))
	}
	return nil
}

// halfPoints returns what one seat scores against another: 2 for outlasting it, and 1 for a draw.
func halfPoints(seat, other game.Seat) int { return 1 + cmp.Compare(other.Place, seat.Place) }

// countSeat counts one player's part in a game, and returns its half points.
func (t *tally) countSeat(g game.Stored, bots []int, player int) (got int) {
	bot, seat := &t.standings[bots[player]], g.Seats[player]
	outright := true
	for other, theirs := range g.Seats {
		if other != player && theirs.Place <= seat.Place {
			outright = false
		}
		if bots[other] != bots[player] {
			half := halfPoints(seat, theirs)
			bot.met[bots[other]]++
			bot.halves[bots[other]] += uint64(half)
			got += half
		}
	}
	if slices.Index(bots, bots[player]) == player { // A game counts once for all the copies of a bot.
		bot.games++
	}
	if outright {
		bot.firsts++
	}
	bot.ends[seat.End]++
	if !bot.moved && roster.HasMoved(g, 0, player) {
		bot.moved = true
		t.bots.Moved(seat.Bot)
	}
	if seat.Detail != "" && (bot.faultGame == 0 || g.Number < bot.faultGame) {
		bot.fault, bot.faultGame = seat, g.Number
	}
	return got
}

// verdict returns the result with an error that does not spoil it, unless a bot has faults and no legal move.
func (t *tally) verdict(err error) (Result, error) {
	for _, bot := range t.standings {
		if bot.faultGame > 0 && !bot.moved {
			return Result{}, cmp.Or[error](err, roster.NeverMoved(bot.fault))
		}
	}
	return t.result(), err
}

func (t *tally) result() Result {
	r := Result{Games: t.games, DistinctGames: min(t.seenGames.count(), t.games), Estimated: !t.seenGames.exact()}
	if t.sequence != nil {
		r.Test = &t.sequence.test
	}
	distinct := make([]uint64, len(t.standings))
	for i, pairing := range t.pairings {
		for _, bot := range slices.Compact(slices.Clone(pairing)) {
			distinct[bot] += t.seenRotations[i].count()
		}
	}
	for i, bot := range t.standings {
		outcomes := stats.Outcomes{Counts: bot.rotations, Games: t.Seats}
		s := Standing{t.bots.Specs[i].Name, bot.games, bot.firsts, outcomes.Rating(distinct[i]), bot.rotations, bot.ends, map[string]float64{}}
		for other, met := range bot.met {
			if met > 0 {
				s.Against[t.bots.Specs[other].Name] = float64(bot.halves[other]) / float64(2*met)
			}
		}
		r.Standings = append(r.Standings, s)
	}
	slices.SortStableFunc(r.Standings, func(a, b Standing) int { return cmp.Compare(b.Score, a.Score) })
	return r
}
