package verify

import (
	"cmp"
	"math/rand/v2"

	"github.com/tron/tron/search"
)

func isOff(t search.Technique, tuning search.Tuning) bool { return *t.Depth(&tuning) >= search.Off }

// withDepth returns the tuning with a technique's depth replaced.
func withDepth(tuning search.Tuning, t search.Technique, depth int) search.Tuning {
	*t.Depth(&tuning) = depth
	return tuning
}

// allLowered makes every technique that is not off apply from a depth on.
func allLowered(tuning search.Tuning, depth int) search.Tuning {
	for _, t := range search.Techniques {
		if !isOff(t, tuning) {
			tuning = withDepth(tuning, t, depth)
		}
	}
	return tuning
}

// mixedTuning switches each technique off, lowers it or leaves it, by lot.
func mixedTuning(r *rand.Rand, tuning search.Tuning) search.Tuning {
	for _, t := range search.Techniques {
		if lot := r.IntN(4); lot < 3 && !isOff(t, tuning) {
			tuning = withDepth(tuning, t, []int{search.Off, 1 + r.IntN(6), 1 + r.IntN(6)}[lot])
		}
	}
	return tuning
}

// bareTuning keeps only the techniques that order the work.
func bareTuning() (tuning search.Tuning) {
	for _, t := range search.Techniques {
		if t.Fired != nil {
			tuning = withDepth(tuning, t, search.Off)
		}
	}
	return tuning
}

// otherKnobs moves the depth of each technique that cuts, so that a search proves its value by other cuts.
func otherKnobs(o search.Options) search.Options {
	for _, t := range search.Techniques {
		if depth := cmp.Or(*t.Depth(&o.Tuning), t.Default); t.Fired != nil {
			o.Tuning = withDepth(o.Tuning, t, min(depth+1, search.Off))
		}
	}
	return o
}
