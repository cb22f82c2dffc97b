package journal

import "github.com/tron/tron/tourney"

const maxShards = 10_000

// A shard numbers its own jobs from 0, and those numbers are its slots. The jobs are cut into
// groups of Count, and each shard gets one job of each group, so extending a study moves no job
// to another shard. Its place in the group varies, so that no shard gets all of a study's slow jobs.
type shard tourney.Shard

func (s shard) job(slot uint64) uint64 {
	n := uint64(s.Count)
	if n == 1 {
		return slot
	}
	return slot*n + (uint64(s.Index)+tourney.Seed(slot)%n)%n
}

// slots returns the slots of the shard's jobs within a span.
func (s shard) slots(jobs tourney.Span) tourney.Jobs {
	from := func(job uint64) uint64 {
		slot := job / uint64(s.Count)
		if s.job(slot) < job {
			slot++
		}
		return slot
	}
	return tourney.Range(from(jobs.First), from(jobs.End))
}
