package plain

import (
	"context"
	"math"
	"slices"
	"strings"
)

// win is the margin of a win at the root.
const win = 10000

// A Question says what a search is to find.
type Question struct {
	Coalition int
	Depth     int // at least 1
	Margin    bool
	AllMoves  bool
}

// Result is what a search finds.
type Result struct {
	Best       byte // the first move that reaches Value, or 'x'
	Value      int
	MoveValues map[byte]int // if they were asked for
	Cells      int          // that its floods visited
	Tied       bool         // A later move reaches the value too.
	ShutIn     bool         // In some line a player had no move.
}

type searcher struct {
	Game
	Question
	ctx      context.Context
	budget   int // the cells that floods may still visit
	floods   int
	turns    int     // from the root
	living   [2]int  // their players, and ours
	killers  []uint8 // by player and cell, the move that last did well there
	queue    []claim
	metAnEnd bool
}

// A claim is a cell that the flood has reached, for us or for the others.
type claim struct {
	cell int32
	ours bool
}

func (g *Game) searcher(ctx context.Context, q Question, budget int) *searcher {
	s := &searcher{Game: *g, Question: q, ctx: ctx, budget: budget, killers: make([]uint8, len(g.order)*len(g.free))}
	s.free, s.heads, s.out = slices.Clone(g.free), slices.Clone(g.heads), slices.Clone(g.out)
	for player, alive := range g.alive {
		if alive {
			*s.side(player)++
		}
	}
	return s
}

// side returns the count of the living on a player's side.
func (s *searcher) side(player int) *int {
	if s.order[player] == s.Coalition {
		return &s.living[1]
	}
	return &s.living[0]
}

// Search answers a question. It gives up, and ok is false, once its floods have
// visited more cells than the budget, or when ctx ends.
func (g *Game) Search(ctx context.Context, q Question, budget int) (r Result, ok bool) {
	s := g.searcher(ctx, q, budget)
	r.Best = 'x'
	if s.shutIn() {
		r.Value = s.alphaBeta(q.Depth, -math.MaxInt, math.MaxInt)
	} else {
		s.choose(&r)
	}
	r.Cells, r.ShutIn = budget-s.budget, s.metAnEnd
	return r, s.budget >= 0
}

// choose searches the moves at the root in their fixed order.
func (s *searcher) choose(r *Result) {
	if s.AllMoves {
		r.MoveValues = map[byte]int{}
	}
	ours := s.order[s.mover] == s.Coalition
	for move := range letters {
		if !s.legal(move) {
			continue
		}
		alpha, beta := -math.MaxInt, math.MaxInt
		switch { // The window holds the best value so far, so that a tie is seen.
		case s.AllMoves || r.Best == 'x':
		case ours:
			alpha = r.Value - 1
		default:
			beta = r.Value + 1
		}
		value := s.after(move, s.Depth, alpha, beta)
		if s.AllMoves {
			r.MoveValues[letters[move]] = value
		}
		if r.Best == 'x' || ours && value > r.Value || !ours && value < r.Value {
			r.Best, r.Value, r.Tied = letters[move], value, false
		} else if value == r.Value {
			r.Tied = true
		}
	}
}

// Within returns the value after a line from the root, with q.Depth turns left there, held to the range
// from alpha to beta. The line has no passes, and must be legal. It gives up as [Game.Search] does.
func (g *Game) Within(ctx context.Context, q Question, line string, alpha, beta, budget int) (r Result, ok bool) {
	s := g.searcher(ctx, q, budget)
	for _, letter := range line {
		if letter == 'x' {
			s.eliminate()
			s.passTurn()
		} else {
			s.make(strings.IndexRune(letters, letter))
		}
		s.turns++
		for s.out[s.mover] && !s.decided() {
			s.passTurn()
			s.turns++
		}
	}
	r.Value = s.alphaBeta(q.Depth, alpha, beta)
	r.Cells = budget - s.budget
	return r, s.budget >= 0
}

func (s *searcher) decided() bool { return s.Margin && (s.living[0] == 0 || s.living[1] == 0) }

func (s *searcher) eliminate() {
	s.out[s.mover] = true
	*s.side(s.mover)--
}

// alphaBeta returns the value, held to the range from alpha to beta.
func (s *searcher) alphaBeta(depth, alpha, beta int) int {
	if depth == 0 || s.decided() {
		return min(max(s.leaf(), alpha), beta)
	}
	if s.out[s.mover] {
		return s.afterPass(depth, alpha, beta)
	}
	if s.shutIn() {
		return s.withoutMove(depth, alpha, beta)
	}
	ours := s.order[s.mover] == s.Coalition
	killer := &s.killers[s.mover*len(s.free)+s.heads[s.mover]]
	first := int(*killer)
	for i := 0; i < 4 && alpha < beta && s.budget >= 0; i++ {
		move := (first + i) % 4
		if !s.legal(move) {
			continue
		}
		value := s.after(move, depth, alpha, beta)
		if ours && value > alpha {
			alpha, *killer = value, uint8(move)
		}
		if !ours && value < beta {
			beta, *killer = value, uint8(move)
		}
	}
	if ours {
		return alpha
	}
	return beta
}

// withoutMove is alphaBeta for a mover that is shut in. Only the margin looks past that.
func (s *searcher) withoutMove(depth, alpha, beta int) int {
	s.metAnEnd = true
	if !s.Margin {
		return s.alphaBeta(0, alpha, beta)
	}
	s.eliminate()
	value := s.afterPass(depth, alpha, beta)
	s.out[s.mover] = false
	*s.side(s.mover)++
	return value
}

func (s *searcher) after(move, depth, alpha, beta int) int {
	player := s.mover
	s.make(move)
	s.turns++
	value := s.alphaBeta(depth-1, alpha, beta)
	s.turns--
	s.unmake(player, move)
	return value
}

func (s *searcher) afterPass(depth, alpha, beta int) int {
	player := s.mover
	s.passTurn()
	s.turns++
	value := s.alphaBeta(depth-1, alpha, beta)
	s.turns--
	s.mover = player
	return value
}

func (s *searcher) leaf() int {
	const leastCost = 8 // A leaf with nothing to flood takes time too.
	s.budget -= leastCost
	s.floods++
	if s.floods%256 == 0 && s.ctx.Err() != nil {
		s.budget = -1
	}
	switch {
	case s.decided() && s.living[0] == 0:
		return win - s.turns
	case s.decided():
		return s.turns - win
	}
	ours, theirs := s.territory()
	if s.Margin {
		return ours - theirs
	}
	return ours
}

// territory floods breadth first from all heads. The lower players stand first
// in the queue at every distance, so they win the ties.
func (s *searcher) territory() (ours, theirs int) {
	queue, free := s.queue[:0], s.free
	for player, head := range s.heads {
		if s.alive[player] && !s.out[player] {
			queue = append(queue, claim{int32(head), s.order[player] == s.Coalition})
		}
	}
	heads := len(queue)
	for i := 0; i < len(queue); i++ {
		from := queue[i]
		for _, step := range &s.steps {
			if next := int(from.cell) + step; free[next] {
				free[next] = false
				queue = append(queue, claim{int32(next), from.ours})
			}
		}
	}
	for _, c := range queue[heads:] {
		free[c.cell] = true
		if c.ours {
			ours++
		}
	}
	s.queue = queue
	s.budget -= len(queue)
	return ours, len(queue) - heads - ours
}

// Leaves counts the leaves of the unpruned tree. It stops soon after it passes most.
func (g *Game) Leaves(q Question, most int) int {
	return g.searcher(context.Background(), q, 0).leaves(q.Depth, most)
}

func (s *searcher) leaves(depth, most int) (leaves int) {
	player := s.mover
	if depth == 0 || s.decided() || !s.Margin && s.shutIn() {
		return 1
	}
	if s.shutIn() { // So is a player that is out.
		out, living := s.out[player], s.living
		if !out {
			s.eliminate()
		}
		s.passTurn()
		leaves = s.leaves(depth-1, most)
		s.mover, s.out[player], s.living = player, out, living
		return leaves
	}
	for move := range letters {
		if s.legal(move) && leaves <= most {
			s.make(move)
			leaves += s.leaves(depth-1, most-leaves)
			s.unmake(player, move)
		}
	}
	return leaves
}
