package trial

import (
	"runtime"
	"runtime/metrics"
	"time"

	"github.com/tron/tron/search"
)

// NewEngine is [search.New] after [FreeTables], so that one table's size bounds a whole job.
func NewEngine(o search.Options) (*search.Engine, error) {
	FreeTables()
	return search.New(o)
}

// FreeTables returns once the tables of all dropped engines and solvers are given back. They
// lie outside the heap, and a cleanup unmaps them some time after a garbage collection.
func FreeTables() {
	runtime.GC()
	cleanups := []metrics.Sample{{Name: "/gc/cleanups/queued:cleanups"}, {Name: "/gc/cleanups/executed:cleanups"}}
	for {
		metrics.Read(cleanups)
		if cleanups[1].Value.Uint64() >= cleanups[0].Value.Uint64() {
			return
		}
		time.Sleep(100 * time.Microsecond)
	}
}
