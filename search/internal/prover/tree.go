package prover

import "sync/atomic"

// A Step is one way on from a position with a choice: a move, or a try at a relaxed game.
// Forced moves are no steps. Stored notes hold these numbers.
type Step uint8

// The steps that follow the four moves.
const (
	Roam Step = 4 + iota
	Haunt
	Steps
)

// A Tree is the top of one question's search tree: the steps that have been under way for
// a while, and the results of those that are done. All who work on the question share it.
type Tree struct {
	root      branch
	disturbed atomic.Bool
}

// A branch is the position after a step.
type branch struct {
	next     [Steps]atomic.Pointer[branch]
	result   atomic.Int32 // the bound plus 2*Infinity, or 0 until it is settled
	visitors atomic.Int32 // the threads in it
	ours     atomic.Bool  // this process, or an earlier run, has claimed it
	theirs   atomic.Bool  // another process is to do it
	noted    atomic.Bool  // its result is from a note
}

// child returns the branch after a step, or nil if there is none. The parent may be nil too.
func (b *branch) child(s Step) *branch {
	if b == nil {
		return nil
	}
	return b.next[s].Load()
}

// grow is child that adds the branch if it is missing.
func (b *branch) grow(s Step) *branch {
	for {
		if child := b.next[s].Load(); child != nil {
			return child
		}
		b.next[s].CompareAndSwap(nil, new(branch))
	}
}

func (b *branch) settled() bool { return b != nil && b.result.Load() != 0 }

func (b *branch) bound() int { return int(b.result.Load()) - 2*Infinity }

// settle keeps a result, unless there is one, and frees all that lies below.
func (b *branch) settle(bound int) (first bool) {
	first = b.result.CompareAndSwap(0, int32(bound+2*Infinity))
	for s := range b.next {
		b.next[s].Store(nil)
	}
	return first
}

// reach returns the branch at the end of some steps, or nil if one on the way is settled.
func (t *Tree) reach(steps []Step, visit func(*branch)) *branch {
	b := &t.root
	for _, s := range steps {
		if b.settled() {
			return nil
		}
		b = b.grow(s)
		visit(b)
	}
	return b
}

// Settle adds a result that was found elsewhere.
func (t *Tree) Settle(steps []Step, bound int) {
	if b := t.reach(steps, func(*branch) {}); b != nil {
		b.noted.Store(true)
		b.settle(bound)
	}
}

// Resume adds a claim of an earlier run, which is where this one goes on.
func (t *Tree) Resume(steps []Step) { t.reach(steps, func(b *branch) { b.ours.Store(true) }) }

// Claim adds a claim of another process. Where both are on the same steps, only
// one may give way, or they would meet again.
func (t *Tree) Claim(steps []Step, giveWay bool) {
	t.reach(steps, func(b *branch) {
		if b.ours.Load() && !giveWay {
			return
		}
		if !b.theirs.Swap(true) && b.visitors.Load() > 0 {
			t.Disturb()
		}
	})
}

// Disturb makes the prover give up the question for now. The tree keeps what is done.
func (t *Tree) Disturb() { t.disturbed.Store(true) }

// Calm takes [Tree.Disturb] back.
func (t *Tree) Calm() { t.disturbed.Store(false) }
