package search

import "github.com/tron/tron/search/internal/table"

// A scout deepens through the root's position in another way, on a small share of the
// nodes. If it gets well ahead, the root goes on from there with the scout's moves.
//
// The cost of a search has a heavy tail: whether it finds a simple winning strategy
// depends on its move ordering. These scouts order by the history alone, where the
// root prefers greedy countermoves, and let nobody roam.
type scout struct {
	*root
	target   int
	minSteps int // With fewer steps left, the root will soon be there by itself.
	depth    int // the deepest that it has finished
}

// scoutsFor returns the scouts of a search to a target. The second stays one ply short,
// because who moves last can change the best strategy altogether. The depths on the way
// to the target may then be far harder than the target, and teach moves that are bad there.
func scoutsFor(target int) [2]scout {
	return [...]scout{{target: target, minSteps: 2}, {target: target - 1, minSteps: 6}}
}

const (
	scoutFrom  = 10_000 // nodes of the root
	scoutShare = 6      // Each thread of the root gets this many nodes for each of a scout's.
	scoutTable = 1 << 20

	smallSearch = 200_000 // nodes
)

// keepsUp is overtakes within the scout's share of the root's nodes so far.
func (s *scout) keepsUp(r *root, ahead int) bool {
	nodes := r.work()
	if nodes < scoutFrom || s.depth >= ahead {
		return false
	}
	if s.root == nil {
		s.root = newRoot(r.engine.newScout(true))
	}
	// The other threads wait for a scout. A small search must still give it what one thread would.
	share := max(nodes/uint64(len(r.engine.active())), min(nodes, smallSearch)) / scoutShare
	return s.overtakes(r, ahead, share)
}

// overtakes deepens until the scout has used so many nodes in all. If it gets as
// deep as ahead, the root takes over all that it has learnt.
func (s *scout) overtakes(r *root, ahead int, nodes uint64) bool {
	before := s.stats
	for s.stats.Nodes < nodes {
		next := s.depth + r.seats
		if s.depth == 0 {
			next = schedule{target: s.target, aimed: true}.first(r.seats)
		}
		s.halted = false
		if next > s.target || !s.searchWithin(next, nodes-s.stats.Nodes) {
			break
		}
		s.depth = next
	}
	r.stats.Nodes += s.stats.Nodes - before.Nodes
	r.stats.Floods += s.stats.Floods - before.Floods
	if s.depth < ahead {
		return false
	}
	r.ordering.copyFrom(&s.ordering)
	r.forecast, r.style = s.forecast, s.style
	r.engine.table.Clear() // Its moves would lead back to the old strategy.
	return true
}

// newScout returns the worker of a small engine that stands on the same position.
// A plain one does without countermoves and roaming.
func (e *Engine) newScout(plain bool) *worker {
	tuning := e.options.Tuning
	tuning.SplitDepth = Off
	if plain {
		tuning.CounterDepth, tuning.RoamDepth = Off, Off
	}
	scout := &Engine{options: Options{Threads: 1, Kernel: e.options.Kernel, Tuning: tuning}}
	var err error
	scout.table, err = table.New(scout, min(e.options.TableBytes, scoutTable))
	if err != nil { // A scout can do without.
		scout.options.Tuning.TableDepth = Off
	}
	scout.root, scout.depth, scout.done, scout.deadline = e.root, e.depth, e.done, e.deadline
	scout.main = newWorker(scout, 0)
	scout.workers = []*worker{scout.main}
	scout.main.maxRecords = e.main.maxRecords
	scout.main.prepare(e.depth)
	return scout.main
}
