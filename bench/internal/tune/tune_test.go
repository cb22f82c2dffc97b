package tune

import (
	"slices"
	"testing"

	"github.com/tron/tron/bench/suite"
	"github.com/tron/tron/search"
)

func TestTunerChoosesOneOfEach(t *testing.T) {
	t.Parallel()
	r, err := Tuner{Cases: suite.Quick()[3:4], Most: search.Options{Threads: 3, TableBytes: 8 << 20}, Count: 2}.Run(t.Context())
	trials, best := r.Trials, r.Best
	chosen := slices.DeleteFunc(slices.Clone(trials), func(t Trial) bool { return !t.Chosen })
	if err != nil || len(chosen) != 3 || chosen[2].Options != best || trials[len(trials)-1].Options.Threads != 3 {
		t.Fatalf("%+v, error %v", trials, err)
	}
	if got := choose([]Trial{{Mean: 12, StdDev: 1}, {Mean: 10.1, StdDev: 1, Options: best}, {Mean: 10, StdDev: 1}}, 16); got != best {
		t.Error("the first trial within the noise of the fastest was not chosen")
	}
}
