package tourney

import "sync/atomic"

// A queue hands out blocks of jobs. With n shards, shard s owns the blocks s,
// s+n, s+2n and so on.
type queue struct {
	jobs          Jobs
	count         uint64 // of jobs
	block, blocks uint64
	shards        []shard
	inOrder       bool // the first shard owns all the blocks
}

// cacheLine covers the pairs of lines that some CPUs fetch together.
const cacheLine = 128

type shard struct {
	taken atomic.Uint64 // blocks handed out, to its owner or to thieves
	_     [cacheLine]byte

	// Only the owner writes these.
	done   atomic.Uint64 // jobs that the owner has finished
	victim int           // the shard that it looked at last
	_      [cacheLine]byte
}

const (
	largestBlock    = 256
	blocksPerWorker = 256 // at least, so that the last block is a small part of the run
	maxLag          = 4   // blocks that a shard may fall behind before others help it
)

func newQueue(jobs Jobs, workers, block int) *queue {
	q := &queue{jobs: jobs, count: jobs.Count(), block: uint64(block)}
	if block == 0 {
		q.block = min(max(q.count/uint64(workers*blocksPerWorker), 1), largestBlock)
	}
	if q.count > 0 {
		q.blocks = (q.count-1)/q.block + 1
	}
	q.shards = make([]shard, min(uint64(workers), q.blocks))
	for i := range q.shards {
		q.shards[i].victim = i
	}
	return q
}

// take returns the next block for a worker, as places in the order of the jobs.
func (q *queue) take(worker int) (first, end uint64, ok bool) {
	if q.inOrder {
		return q.places(q.shards[0].taken.Add(1) - 1)
	}
	own, n := &q.shards[worker], len(q.shards)
	// A worker goes on helping a shard that lags until it has caught up. So no shard
	// falls far behind, even if all other workers stall.
	from := own.victim
	if q.shards[from].taken.Load()+maxLag >= own.taken.Load() {
		from, own.victim = worker, (own.victim+1)%n
	}
	for i := range n {
		s := (from + i) % n
		if block := (q.shards[s].taken.Add(1)-1)*uint64(n) + uint64(s); block < q.blocks {
			return q.places(block)
		}
	}
	return 0, 0, false
}

// places returns those of a block, unless it is past the last.
func (q *queue) places(block uint64) (first, end uint64, ok bool) {
	if block >= q.blocks {
		return 0, 0, false
	}
	first = block * q.block
	return first, first + min(q.block, q.count-first), true
}

func (q *queue) done() (jobs uint64) {
	for i := range q.shards {
		jobs += q.shards[i].done.Load()
	}
	return jobs
}
