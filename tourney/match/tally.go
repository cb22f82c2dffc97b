package match

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/tron/tron/tourney/stats"
)

// Result is the outcome of a match, or of one shard of it.
type Result struct {
	Games     uint64
	Standings []Standing // the best score first
	Test      *Test      // with an SPRT
}

// Standing is how one bot did. A game's score is the share of the opponents that
// it outlasted, with half for a draw.
type Standing struct {
	Name   string
	Games  uint64
	Firsts uint64 // games that it won outright
	stats.Rating
	Rotations stats.Outcomes // which the rating is from; with two seats, the pentanomial
	Ends      map[End]uint64
	Against   map[string]float64 // its score against each bot that it met
}

// A tally counts rotations, by bot.
type tally struct {
	*plan
	bots []botTally
}

type botTally struct {
	games, firsts uint64
	rotations     []uint64 // by the half points that it got in one
	ends          map[End]uint64
	met, halves   []uint64 // by opponent
}

func newTally(p *plan) *tally {
	t := &tally{plan: p}
	for range p.specs {
		n := len(p.specs)
		t.bots = append(t.bots, botTally{rotations: make([]uint64, 2*p.Seats*(p.Seats-1)+1), ends: map[End]uint64{}, met: make([]uint64, n), halves: make([]uint64, n)})
	}
	return t
}

func (p *plan) decode(job uint64, lines []byte) ([]Game, error) {
	games, decoder := make([]Game, p.Seats), json.NewDecoder(bytes.NewReader(lines))
	for k := range games {
		if err := decoder.Decode(&games[k]); err != nil || len(games[k].Seats) != p.Seats {
			return nil, fmt.Errorf("rotation %d is stored as %.60q, which is no game", job+1, lines)
		}
	}
	return games, nil
}

// Tally counts the lines of one rotation.
func (t *tally) Tally(job uint64, lines []byte) error {
	games, err := t.decode(job, lines)
	halves := map[int]int{}
	for k, g := range games {
		bots := t.seating(job, k)
		for player, seat := range g.Seats {
			bot, got := &t.bots[bots[player]], 0
			for other, theirs := range g.Seats {
				if other != player {
					half := 1 + cmp.Compare(theirs.Place, seat.Place)
					bot.met[bots[other]]++
					bot.halves[bots[other]] += uint64(half)
					got += half
				}
			}
			if bot.games++; got == 2*(t.Seats-1) {
				bot.firsts++
			}
			bot.ends[seat.End]++
			halves[bots[player]] += got
		}
	}
	for bot, got := range halves {
		t.bots[bot].rotations[got]++
	}
	return err
}

func (t *tally) add(other *tally) {
	sum := func(to, from []uint64) {
		for i, n := range from {
			to[i] += n
		}
	}
	for i, from := range other.bots {
		to := &t.bots[i]
		to.games, to.firsts = to.games+from.games, to.firsts+from.firsts
		sum(to.rotations, from.rotations)
		sum(to.met, from.met)
		sum(to.halves, from.halves)
		for end, n := range from.ends {
			to.ends[end] += n
		}
	}
}

func (t *tally) outcomes(bot int) stats.Outcomes {
	return stats.Outcomes{Counts: t.bots[bot].rotations, Games: t.Seats}
}

func (t *tally) result() (r Result) {
	for i, bot := range t.bots {
		s := Standing{t.specs[i].name, bot.games, bot.firsts, t.outcomes(i).Rating(), t.outcomes(i), bot.ends, map[string]float64{}}
		for other, met := range bot.met {
			if met > 0 {
				s.Against[t.specs[other].name] = float64(bot.halves[other]) / float64(2*met)
			}
		}
		r.Games, r.Standings = r.Games+bot.games, append(r.Standings, s)
	}
	r.Games /= uint64(t.Seats)
	slices.SortStableFunc(r.Standings, func(a, b Standing) int { return cmp.Compare(b.Score, a.Score) })
	return r
}
