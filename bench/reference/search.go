package reference

import (
	"math"
	"slices"
)

// Result is what a search finds, seen from the coalition that is to move.
type Result struct {
	Best       byte         // the first move that reaches Value, or Out
	Value      int          // the territory that the coalition can make sure of
	MoveValues map[byte]int // the value of each move; only from Minimax
	Leaves     int          // positions scored
}

type searcher struct {
	coalition int
	leaves    int
}

// Minimax searches every line of depth single moves, at least one, taking all
// other coalitions for one enemy. It defines the value and the move.
func (g Game) Minimax(depth int) Result {
	s := searcher{coalition: g.order[g.mover]}
	if len(g.Moves()) == 0 {
		return Result{Best: Out, Value: g.Score(s.coalition), Leaves: 1}
	}
	r := Result{Value: -1, MoveValues: map[byte]int{}}
	for _, move := range g.Moves() {
		r.MoveValues[move] = s.minimax(g.After(move), depth-1)
		if r.MoveValues[move] > r.Value {
			r.Best, r.Value = move, r.MoveValues[move]
		}
	}
	r.Leaves = s.leaves
	return r
}

func (s *searcher) minimax(g Game, depth int) int {
	if depth == 0 || len(g.Moves()) == 0 {
		s.leaves++
		return g.Score(s.coalition)
	}
	var values []int
	for _, move := range g.Moves() {
		values = append(values, s.minimax(g.After(move), depth-1))
	}
	if g.order[g.mover] == s.coalition {
		return slices.Max(values)
	}
	return slices.Min(values)
}

// AlphaBeta finds the value and the move of [Game.Minimax] with textbook
// pruning, for depths that the full tree cannot reach.
func (g Game) AlphaBeta(depth int) Result {
	s := searcher{coalition: g.order[g.mover]}
	if len(g.Moves()) == 0 {
		return g.Minimax(depth)
	}
	r := Result{Value: -1}
	for _, move := range g.Moves() {
		if value := s.alphaBeta(g.After(move), depth-1, r.Value, math.MaxInt); value > r.Value {
			r.Best, r.Value = move, value
		}
	}
	r.Leaves = s.leaves
	return r
}

// alphaBeta returns the value, held to the range from alpha to beta.
func (s *searcher) alphaBeta(g Game, depth, alpha, beta int) int {
	if depth == 0 || len(g.Moves()) == 0 {
		s.leaves++
		return min(max(g.Score(s.coalition), alpha), beta)
	}
	ours := g.order[g.mover] == s.coalition
	for _, move := range g.Moves() {
		value := s.alphaBeta(g.After(move), depth-1, alpha, beta)
		if ours {
			alpha = value
		} else {
			beta = value
		}
		if alpha == beta {
			break
		}
	}
	if ours {
		return alpha
	}
	return beta
}

// PlayOut plays the game to its end, each coalition searching to its own
// depth. It returns the last position and the letters of the moves.
func (g Game) PlayOut(depths []int, search func(Game, int) Result) (Game, string) {
	var moves []byte
	for {
		if _, over := g.Winner(); over {
			return g, string(moves)
		}
		move := search(g, depths[g.order[g.mover]]).Best
		g, moves = g.After(move), append(moves, move)
	}
}
