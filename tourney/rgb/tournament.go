package rgb

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/tourney"
	"github.com/tron/tron/tourney/stats"
)

// MaxRounds is the longest that a game can be.
const MaxRounds int64 = 1<<32 - 2

// Tournament is a round robin, in which every two programs meet once. All its
// games have the same number of rounds, drawn from MinRounds to MaxRounds.
// A game depends on the seed and its two programs alone, whoever else is in the field.
type Tournament struct {
	Programs             []Program
	MinRounds, MaxRounds int64
	Seed                 uint64
	Repeat               int // how many tournaments to average over; 0 for 1

	Workers  int // 0 for the usable cores; results do not depend on it
	Progress func(done, total uint64)
}

// Result is the outcome of a tournament. Each mean is over its repeats.
type Result struct {
	Rounds    stats.Mean
	Standings []standing // each with a Name, a Score and a WinRatio; the best score first, ties in pairing order
	Pairings  []pairing  // each with two Names and two Scores, in pairing order
}

// A standing is how one program did.
type standing struct {
	Name     string
	Score    stats.Mean // a game
	WinRatio stats.Mean // wins less losses, as a share of its games

	total float64 // of all scores: exact where the mean is rounded
}

// A pairing is how two programs did against each other.
type pairing struct {
	Names  [2]string
	Scores [2]stats.Mean

	programs [2]int
	draw     draw
}

// batchGames bounds the memory: so many games are played, then counted in order.
const batchGames = 1 << 17

// Run plays the tournament.
func (t Tournament) Run(ctx context.Context) (*Result, error) {
	if len(t.Programs) < 2 {
		return nil, fmt.Errorf("%d programs make no tournament; it takes at least 2", len(t.Programs))
	}
	if t.MinRounds < 1 || t.MinRounds > t.MaxRounds || t.MaxRounds > MaxRounds || t.Repeat < 0 {
		return nil, fmt.Errorf("%d to %d rounds, %d times: rounds are from 1 to %d, the least first",
			t.MinRounds, t.MaxRounds, t.Repeat, MaxRounds)
	}
	r := t.newResult()
	pairs := uint64(len(r.Pairings))
	total := uint64(cmp.Or(t.Repeat, 1)) * pairs
	b := batch{Tournament: &t, pairings: r.Pairings, scores: make([][2]int64, min(max(batchGames/pairs, 1)*pairs, total))}
	for ; b.first < total; b.first += uint64(len(b.scores)) {
		b.scores = b.scores[:min(uint64(len(b.scores)), total-b.first)]
		options := tourney.Options{Workers: t.Workers}
		if t.Progress != nil {
			options.Progress = func(done uint64) { t.Progress(b.first+done, total) }
		}
		jobs := tourney.Range(b.first, b.first+uint64(len(b.scores)))
		if _, err := tourney.Run(ctx, jobs, options, func() (*batch, error) { return &b, nil }); err != nil {
			return nil, err
		}
		for i := uint64(0); i < uint64(len(b.scores)); i += pairs {
			r.add(t.rounds((b.first+i)/pairs), b.scores[i:i+pairs])
		}
	}
	slices.SortStableFunc(r.Standings, func(a, b standing) int { return cmp.Compare(b.total, a.total) })
	return r, nil
}

func (t *Tournament) newResult() *Result {
	r, builtIn := new(Result), Programs()
	for i, a := range t.Programs {
		r.Standings = append(r.Standings, standing{Name: a.Name})
		for j, b := range t.Programs[i+1:] {
			r.Pairings = append(r.Pairings, pairing{
				Names: [2]string{a.Name, b.Name}, programs: [2]int{i, i + 1 + j}, draw: drawOf(builtIn, a.Name, b.Name),
			})
		}
	}
	return r
}

func (t *Tournament) rounds(repeat uint64) int64 {
	return t.MinRounds + rand.New(rand.NewPCG(tourney.Seed(t.Seed, repeat), 0)).Int64N(t.MaxRounds-t.MinRounds+1)
}

// A batch is some whole tournaments. Its workers share it: each game has a cell
// of its own for its scores.
type batch struct {
	*Tournament
	pairings []pairing
	first    uint64
	scores   [][2]int64
}

func (b *batch) Do(ctx context.Context, job uint64) error {
	repeat, pair := job/uint64(len(b.pairings)), job%uint64(len(b.pairings))
	p := &b.pairings[pair]
	first := p.draw.first
	seed := tourney.Seed(b.Seed, repeat, p.draw.number)
	scores, err := play(ctx, b.Programs[p.programs[first]], b.Programs[p.programs[1-first]], b.rounds(repeat), seed)
	b.scores[job-b.first] = [2]int64{scores[first], scores[1-first]}
	return err
}

// add counts one tournament.
func (r *Result) add(rounds int64, scores [][2]int64) {
	r.Rounds.Add(float64(rounds))
	sums := make([]struct{ score, lead int64 }, len(r.Standings))
	for i, game := range scores {
		for side, program := range r.Pairings[i].programs {
			r.Pairings[i].Scores[side].Add(float64(game[side]))
			sums[program].score += game[side]
			sums[program].lead += int64(cmp.Compare(game[side], game[1-side]))
		}
	}
	games := float64(len(r.Standings) - 1)
	for i, sum := range sums {
		s := &r.Standings[i]
		s.total += float64(sum.score)
		s.Score.Add(float64(sum.score) / games)
		s.WinRatio.Add(float64(sum.lead) / games)
	}
}
