package suite

import (
	"slices"
	"testing"

	"github.com/tron/tron/search"
)

// The searches here take other roads than those that are timed.
func TestTheSuitesHaveTheRightAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("takes seconds")
	}
	if len(Quick()) != 16 || len(Deep()) != 24 {
		t.Fatalf("the suites have %d and %d positions", len(Quick()), len(Deep()))
	}
	moved := search.Options{TableBytes: 16 << 20, Tuning: search.Tuning{TableDepth: 7, RoamDepth: 4, GhostDepth: 8, GuessDepth: search.Off}}
	for _, e := range slices.Concat(Quick(), Deep()) {
		t.Run(e.Name, func(t *testing.T) {
			t.Parallel()
			engine, _ := search.New(moved)
			p, _ := e.Position()
			r, err := engine.Search(t.Context(), p, e.Query())
			if err != nil || r.Best != e.Want.Best || r.Value != e.Want.Value {
				t.Errorf("%v %d, want %v; error %v", r.Best, r.Value, e.Want, err)
			}
		})
	}
}
