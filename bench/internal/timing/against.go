package timing

import (
	"context"
	"errors"
	"fmt"
	"regexp"
	"time"

	"golang.org/x/exp/stats"

	"github.com/tron/tron/bench/internal/mirror"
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

	// Images are the mirror images, from 0 to 7, that the rounds search in turn; nil for the positions alone.
	Images []int

	// Work compares nodes plus floods in place of time. On one thread they have no noise, so each
	// image is searched once.
	Work bool

	// Patience, if not 0, is the highest ratio that matters. A search of theirs is stopped well
	// past that, and so ours always goes first.
	Patience float64

	// Enough, if not nil, is asked after each round, and can end the run before the interval is tight.
	Enough func(*Outcome) bool
}

// Ratio is their time or work over ours: above 1, ours is faster.
type Ratio struct {
	Mean      float64
	Low, High float64 // the 99% interval; both 0 with too few samples for one
}

// Interval returns the interval in words.
func (r Ratio) Interval() string {
	if r.High == 0 || r.High > 100*r.Low {
		return "unknown"
	}
	if r.Low == r.High {
		return "exact"
	}
	return fmt.Sprintf("%.3f to %.3f", r.Low, r.High)
}

// Pairing is one position's part in a comparison.
type Pairing struct {
	Name                 string
	Ours, Theirs         []float64 // seconds or work, pair by pair
	OurNodes, TheirNodes uint64    // the means
	Ratio                Ratio

	images *mirror.Images
	nodes  [2]uint64 // the sums
}

// Medians returns the median seconds or work of each side.
func (p *Pairing) Medians() (ours, theirs float64) {
	return stats.Median(p.Ours), stats.Median(p.Theirs)
}

// Outcome is the result of a comparison.
type Outcome struct {
	Pairings []*Pairing
	Geomean  Ratio
	Rounds   int    // in which every position was searched by both
	Verdict  string // on ours
	Capped   bool   // a pair was past Comparison.Patience, so the true ratio is higher
}

// ErrNoTime says that a comparison was out of time before it had a result.
var ErrNoTime = errors.New("the time ran out")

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
		out.Pairings = append(out.Pairings, &Pairing{Name: named.Name, images: mirror.Of(named)})
	}
	if len(c.Images) == 0 {
		c.Images = []int{0}
	}
	limited := ctx
	if c.Time > 0 {
		var cancel context.CancelFunc
		limited, cancel = context.WithTimeout(ctx, c.Time)
		defer cancel()
	}
	for {
		done, err := c.round(limited, out)
		late := errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
		if late && (out.Rounds == 0 || c.Work) {
			return nil, fmt.Errorf("%w after %d of the %d positions, in round %d", ErrNoTime, done, len(cases), out.Rounds+1)
		}
		if err != nil && !late {
			return nil, fmt.Errorf("%s: %w", cases[done].Name, err)
		}
		settled := c.sumUp(out)
		if late || settled || c.Enough != nil && c.Enough(out) {
			return out, nil
		}
	}
}

// Within returns an Enough that is content with an interval of a share either way, once so many
// images have had their turn.
func Within(share float64, images int) func(*Outcome) bool {
	return func(out *Outcome) bool {
		return out.Rounds >= max(leastRounds, images) && out.Geomean.High <= out.Geomean.Mean*(1+share)
	}
}

// round measures a pair on each position, and returns how many it has done.
func (c Comparison) round(ctx context.Context, out *Outcome) (int, error) {
	for i, pairing := range out.Pairings {
		oursFirst := (out.Rounds+i)%2 == 0
		if cycle := len(c.Images); cycle%2 == 0 && out.Rounds/cycle%2 == 1 { // Or an image would always have one order.
			oursFirst = !oursFirst
		}
		ours, theirs, err := c.measurePair(ctx, pairing, c.Images[out.Rounds%len(c.Images)], oursFirst || c.Patience > 0)
		if err != nil {
			return i, err
		}
		if c.Patience > 0 && theirs.cost > c.Patience*ours.cost {
			theirs.cost, out.Capped = c.Patience*ours.cost, true
		}
		pairing.add(ours, theirs)
		if c.Progress != nil {
			c.Progress(out.Rounds*len(out.Pairings) + i + 1)
		}
	}
	out.Rounds++
	return len(out.Pairings), nil
}

// sumUp fills in the ratios and the verdict, and reports whether more rounds would add little.
func (c Comparison) sumUp(out *Outcome) (settled bool) {
	for _, p := range out.Pairings {
		p.Ratio = p.estimate(c.Work).ratio()
	}
	all := out.estimate(c.Work)
	settled = out.Rounds >= len(c.Images) && (c.Work || out.Rounds >= leastRounds && all.tight())
	out.Geomean, out.Verdict = all.ratio(), all.verdict(c.Tolerance, settled)
	return settled
}
