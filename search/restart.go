package search

// A narrow tree can lose its simple strategy from one depth to the next, and then
// grows a thousand times. Another move ordering often finds one that still holds.
// So a depth that takes far longer than it should is put aside a few times, while a
// fresh scout with a random ordering gets as many nodes.

const (
	maxRestarts   = 6
	leastPatience = 10_000
	mostPatience  = 1_000_000 // Beyond this, a scout would keep the other threads waiting too long.
)

// searchPatiently is searchTo with restarts. It returns the depth that it has
// finished, which a scout may have raised, or 0 if the search was stopped.
func (r *root) searchPatiently(depth, target int) int {
	doublings := max(depth-r.lastDepth, 0) / 2 // of an open fight
	patience := max(r.cost<<min(doublings+1, 8), leastPatience)
	for restart := 1; r.narrow && r.course == nil && restart <= maxRestarts && patience <= mostPatience; restart++ {
		if r.searchWithin(depth, patience) {
			return depth
		}
		if r.poll() {
			return 0
		}
		scout := scout{target: target, root: newRoot(r.engine.newScout(restart%2 == 1))}
		scout.shuffleHistory(uint64(depth*maxRestarts + restart))
		if scout.overtakes(r, depth, patience) {
			depth = scout.depth
		}
		patience *= 2
	}
	if !r.searchTo(depth) {
		return 0
	}
	return depth
}

// searchWithin is searchTo that gives up after so many nodes of the main thread.
func (r *root) searchWithin(depth int, nodes uint64) bool {
	r.attempt.cut.Store(false)
	r.within, r.quota = &r.attempt, r.stats.Nodes+nodes
	finished := r.searchTo(depth)
	r.within, r.quota = nil, noLimit
	return finished
}
