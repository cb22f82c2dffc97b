package suite

import (
	"testing"

	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/positions"
)

// The searches here take other roads than those that are timed: the quick suite goes without
// the table and the cuts, and the deep one, which needs them, has them at other depths.
func TestTheSuitesHaveTheRightAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	bare := search.Options{Tuning: search.Tuning{PlanDepth: search.Off, RoamDepth: search.Off}}
	moved := search.Options{TableBytes: 16 << 20, Tuning: search.Tuning{TableDepth: 7, RoamDepth: 4, GuessDepth: search.Off}}
	for options, entries := range map[search.Options][]positions.Entry{bare: Quick(), moved: Deep()} {
		if len(entries) < 16 {
			t.Errorf("a suite of %d positions", len(entries))
		}
		for _, e := range entries {
			engine, _ := search.New(options)
			p, _ := e.Position()
			r, err := engine.Search(t.Context(), p, search.Query{Depth: e.Depth})
			if err != nil || r.Best != e.Want.Best || r.Value != e.Want.Value {
				t.Errorf("%s: %v %d, want %v; error %v", e.Name, r.Best, r.Value, e.Want, err)
			}
		}
	}
}
