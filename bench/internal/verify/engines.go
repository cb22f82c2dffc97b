package verify

import (
	"io"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/tron/tron/bench/internal/sample"
	"github.com/tron/tron/bench/internal/trial"
	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// A worker keeps its engines from position to position, so that each table is reused across
// setups, coalitions and depths. Other engines are made for one search.

// tinyTable holds a few entries, which push each other out all the time.
const tinyTable = 128

// keptTables returns how many large tables a worker keeps at most: an engine's for each kernel,
// count of threads and tuning, four of solvers, and four for the job in hand.
func (v *Verification) keptTables() int { return len(v.Kernels)*len(v.Threads)*len(tunings{}) + 8 }

// tableShare returns the size of a large table. A worker has room for those that it keeps,
// and for as many again that are waiting to be freed.
func (v *Verification) tableShare() int {
	return max(v.TableBytes, 0) / (v.Workers * 2 * v.keptTables())
}

// countTable frees the tables that have been dropped, before there are too many of them.
func (w *verifier) countTable(bytes int) {
	if bytes == 0 {
		return
	}
	w.tables++
	if w.tables%w.keptTables() == 0 {
		trial.FreeTables()
	}
}

func (v *Verification) drawTable(r *rand.Rand) int {
	return sample.Pick(r, 0, min(tinyTable, v.tableShare()), v.tableShare())
}

// tunings are those that a worker draws from.
type tunings [4]search.Tuning

// remix draws a new mixed tuning now and then, and drops the engines of the last one.
func (w *verifier) remix(job uint64) {
	mixed := mixedTuning(rand.New(rand.NewPCG(w.Seed, job/remixEvery)), w.Tuning)
	w.tunings = tunings{w.Tuning, mixed, allLowered(w.Tuning, 1), allLowered(w.Tuning, 3)}
	if w.NewSearcher == nil {
		maps.DeleteFunc(w.engines, func(o search.Options, _ trial.Searcher) bool { return !slices.Contains(w.tunings[:], o.Tuning) })
	}
}

// drawOptions draws the options of one search. The usual and the mixed tuning come up twice as often as the lowered ones.
func (w *verifier) drawOptions(r *rand.Rand, k bitboard.Kernel) search.Options {
	tuning := w.tunings[sample.Pick(r, 0, 0, 1, 1, 2, 3)]
	return search.Options{Kernel: k, Threads: sample.Pick(r, w.Threads...), TableBytes: w.drawTable(r), Tuning: tuning}
}

// engine returns the worker's engine with some options. A simulation repeats only on a new one.
func (w *verifier) engine(o search.Options) (trial.Searcher, error) {
	if s := w.engines[o]; s != nil {
		return s, nil
	}
	s, err := w.freshEngine(o)
	if err == nil && o.Simulation == nil {
		w.engines[o] = s
	}
	return s, err
}

func (w *verifier) freshEngine(o search.Options) (trial.Searcher, error) {
	w.countTable(o.TableBytes)
	return w.searcher(o)
}

// shares reports whether the engines may share out a tree between threads.
func (v *Verification) shares() bool {
	return v.NewSearcher == nil && slices.Max(v.Threads) > 1 && v.Tuning.SplitDepth < search.Off
}

func release(s trial.Searcher) {
	if closer, ok := s.(io.Closer); ok {
		_ = closer.Close() // Its answers have all been judged.
	}
}
