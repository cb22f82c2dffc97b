package timing

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"time"

	"golang.org/x/exp/stats"

	"github.com/tron/tron/bench/internal/trial"
)

// Comparison says what [Comparison.Run] times side by side.
type Comparison struct {
	Ours, Theirs trial.Searcher
	Cases        []trial.Case   // nil for the quick suite
	Only         *regexp.Regexp // the benchmark names to run; nil for all
	Time         time.Duration  // the longest that it may take; 0 for no limit
	Tolerance    float64        // a difference up to this share, such as 0.02, is none
	Progress     func(pairs int)
}

// Ratio is their time over ours: above 1, ours is faster.
type Ratio struct {
	Mean      float64
	Low, High float64 // the 99% interval; both 0 with too few samples for one
}

// Interval returns the interval in words.
func (r Ratio) Interval() string {
	if r.High == 0 {
		return "unknown"
	}
	return fmt.Sprintf("%.3f to %.3f", r.Low, r.High)
}

// Pairing is one position's part in a comparison.
type Pairing struct {
	Name                 string
	Ours, Theirs         []float64 // seconds, pair by pair
	OurNodes, TheirNodes uint64
	Ratio                Ratio
}

// Medians returns the median seconds of each side.
func (p *Pairing) Medians() (ours, theirs float64) {
	return stats.Median(p.Ours), stats.Median(p.Theirs)
}

// Outcome is the result of a comparison.
type Outcome struct {
	Pairings []*Pairing
	Geomean  Ratio
	Rounds   int    // in which every position was searched by both
	Verdict  string // on ours
}

// Run searches each position with both in quick succession, so that a slow spell of
// the machine falls on both, and swaps who goes first. It stops once the interval of
// the geometric mean is tight or the time is up, never because of what the interval
// says. It fails with [trial.ErrWrong] if the answers differ.
func (c Comparison) Run(ctx context.Context) (*Outcome, error) {
	cases := chosenCases(c.Cases, c.Only)
	if len(cases) == 0 {
		return nil, errors.New("there is no position to compare on")
	}
	out := new(Outcome)
	for _, named := range cases {
		out.Pairings = append(out.Pairings, &Pairing{Name: named.Name})
	}
	limited := ctx
	if c.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Time)
		defer cancel()
	}
	for pairs := 0; ; pairs++ {
		round, i := pairs/len(cases), pairs%len(cases)
		if i == 0 && round >= leastRounds && out.estimate().tight() {
			break
		}
		err := c.timePair(limited, &cases[i], out.Pairings[i], (round+i)%2 == 0)
		if errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil {
			if round == 0 {
				return nil, fmt.Errorf("the time ran out after %d of the %d positions", i, len(cases))
			}
			break
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", cases[i].Name, err)
		}
		out.Rounds = (pairs + 1) / len(cases)
		if c.Progress != nil {
			c.Progress(pairs + 1)
		}
	}
	for _, p := range out.Pairings {
		p.Ratio = p.estimate().ratio()
	}
	all := out.estimate()
	out.Geomean, out.Verdict = all.ratio(), all.verdict(c.Tolerance, out.Rounds)
	return out, nil
}

// A search quicker than shortSearch is run several times for each pair, and the best
// counts. One lost time slice would multiply its time, and repeats cost little.
const (
	shortSearch = 0.02 // seconds
	shortTries  = 3
)

func (c Comparison) timePair(ctx context.Context, named *trial.Case, pairing *Pairing, oursFirst bool) error {
	p, err := named.Position()
	if err != nil {
		return err
	}
	ours, theirs := math.Inf(1), math.Inf(1)
	for range shortTries {
		for _, ourTurn := range []bool{oursFirst, !oursFirst} {
			s, who, seconds, nodes := c.Theirs, "the other program", &theirs, &pairing.TheirNodes
			if ourTurn {
				s, who, seconds, nodes = c.Ours, "this program", &ours, &pairing.OurNodes
			}
			r, err := trial.SearchAfresh(ctx, s, p, named)
			if errors.Is(err, trial.ErrWrong) {
				return fmt.Errorf("%s: %w", who, err)
			}
			if err != nil {
				return err
			}
			*seconds, *nodes = min(*seconds, max(r.Time, time.Nanosecond).Seconds()), r.Nodes
		}
		if max(slices.Min(append(pairing.Ours, ours)), slices.Min(append(pairing.Theirs, theirs))) > shortSearch {
			break
		}
	}
	pairing.Ours = append(pairing.Ours, ours)
	pairing.Theirs = append(pairing.Theirs, theirs)
	return nil
}
