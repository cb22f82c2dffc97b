package strong

import (
	"math"
	"sync"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search/strong/internal/learned"
)

// A node is a position in a tree.
type node struct {
	outlook  learned.Outlook
	visits   int32
	children int32 // the index of the first
	count    uint8 // of its children; 0 for a leaf
	move     bitboard.Move
	solved   bool // every line from it has been followed until our game ends
}

// A tree is what a max-n search knows: in it, each player picks what is best for itself.
// The threads of a search share one, and rate their leaves outside the lock.
//
// Conversions to float32 keep Go from fusing a product with a sum, so games repeat on any CPU.
type tree struct {
	sync.Mutex
	Weights
	nodes []node // the root is the first
	us    int
}

// plant starts a new tree, for a search by the given player.
func (t *tree) plant(us int, w Weights) {
	t.Weights, t.us = w, us
	t.nodes = append(t.nodes[:0], node{})
}

func (t *tree) childrenOf(n *node) []node { return t.nodes[n.children:][:n.count] }

// attach gives a leaf its children, unless another thread has done so.
func (t *tree) attach(leaf int32, children []node) {
	if n := &t.nodes[leaf]; n.count == 0 {
		n.children, n.count = int32(len(t.nodes)), uint8(len(children))
		t.nodes = append(t.nodes, children...)
	}
}

func (t *tree) utility(n *node, player int) float32 {
	aims := learned.Aims{Place: ratio(t.Place, 100), Room: ratio(t.Room, 100)}
	return aims.Utility(&n.outlook, player)
}

// leastDoubt keeps a search looking around in a game that seems decided.
const leastDoubt = 0.02

// choose returns the index of the unsolved child with the highest upper confidence bound for the mover.
func (t *tree) choose(n *node, mover int) int32 {
	if n.count == 1 {
		return n.children
	}
	chance := n.outlook.First[mover]
	doubt := float32(chance*(1-chance)) + leastDoubt // Utilities differ less where a game is nearly decided.
	bonus := sqrt(doubt*float32(n.visits)) * ratio(t.Explore, 1000)
	children := t.childrenOf(n)
	chosen, highest := 0, float32(-1)
	for i := range children {
		bound := t.utility(&children[i], mover) + bonus/float32(children[i].visits)
		if bound > highest && !children[i].solved {
			chosen, highest = i, bound
		}
	}
	return n.children + int32(chosen)
}

// best returns the child that is worth most to the mover.
func (t *tree) best(n *node, mover int) *node {
	children := t.childrenOf(n)
	best := &children[0]
	for i := 1; i < len(children); i++ {
		if t.utility(&children[i], mover) > t.utility(best, mover) {
			best = &children[i]
		}
	}
	return best
}

// backUp sets a node's outlook to a mix of its best child's and the mean over its samples.
// The best alone would trust one estimate too much, and the mean alone counts every blunder.
func (t *tree) backUp(n *node, mover, living int) {
	children, best := t.childrenOf(n), t.best(n, mover)
	samples := 0
	n.solved = true
	for i := range children {
		samples += int(children[i].visits) - 1 // The first visit only rated it.
		n.solved = n.solved && children[i].solved
	}
	if n.count == 1 || best.solved || samples == 0 {
		n.outlook = best.outlook
		if best.move == bitboard.Out {
			n.outlook.Outlasted[mover] = float32(4 - living)
		}
		return
	}
	n.outlook = learned.Outlook{}
	n.outlook.Add(&best.outlook, ratio(t.Greed, 100))
	for i := range children {
		share := ratio(int(children[i].visits)-1, samples)
		n.outlook.Add(&children[i].outlook, share*ratio(100-t.Greed, 100))
	}
}

func ratio(part, whole int) float32 { return float32(part) / float32(whole) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
