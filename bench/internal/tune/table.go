package tune

import (
	"context"
	"math/bits"

	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// entryBytes is the size of a slot of the table. Most look-ups that miss go on to fill one.
const entryBytes = 16

// A tableGauge notes the most that a search has given its table. It is a searcher that wraps another.
type tableGauge struct {
	searcher trial.Searcher
	bytes    int
}

func (g *tableGauge) watch(s trial.Searcher) trial.Searcher {
	g.searcher = s
	return g
}

func (g *tableGauge) Search(ctx context.Context, p *bitboard.Position, q search.Query) (search.Result, error) {
	r, err := g.searcher.Search(ctx, p, q)
	g.bytes = max(g.bytes, int(r.TableProbes-r.TableHits)*entryBytes)
	return r, err
}

// wanted returns a size that holds it all, or 0 if the largest table did.
func (g *tableGauge) wanted(largest int) int {
	if g.bytes <= largest {
		return 0
	}
	return 1 << bits.Len(uint(g.bytes)) // Buckets fill unevenly, so this has room to spare.
}
