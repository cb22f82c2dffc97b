package timing

import (
	"context"
	"fmt"

	"github.com/tron/tron/search"
)

// mostWorth is the highest worth that is measured on one position. Without some techniques
// a deep search would never end.
const mostWorth = 10

// Ablation makes a comparison once for each technique that is on: with it, and without.
type Ablation struct {
	Comparison Comparison // without its searchers
	Options    search.Options
}

// Worth is what one technique gains: the time or work without it, over that with it.
type Worth struct {
	Technique string
	*Outcome
}

// Run returns the worths in the order of [search.Techniques].
func (a Ablation) Run(ctx context.Context) (all []Worth, err error) {
	c := a.Comparison
	c.Ours, c.Patience = Fresh(a.Options), mostWorth
	if !c.Work { // A worth needs less precision than a regression.
		c.Enough = Within(0.05, len(c.Images))
	}
	for _, t := range search.Techniques {
		without := a.Options
		depth := t.Depth(&without.Tuning)
		if *depth == search.Off {
			continue
		}
		*depth = search.Off
		c.Theirs = Fresh(without)
		out, err := c.Run(ctx)
		if err != nil {
			return nil, fmt.Errorf("with --%s-depth off: %w", t.Name, err)
		}
		all = append(all, Worth{t.Name, out})
	}
	return all, nil
}
