package reference

import "slices"

// AfterVanishing is [Game.After] under CodinGame's rules, where an eliminated
// player's trail vanishes. Trails holds each player's cells so far, its start
// first, and is returned with the move added.
func (g Game) AfterVanishing(move byte, trails [][]Cell) (Game, [][]Cell) {
	player := g.mover
	g, trails = g.After(move), slices.Clone(trails)
	if move != Out {
		trails[player] = append(slices.Clone(trails[player]), g.heads[player])
		return g, trails
	}
	for _, c := range trails[player] {
		g.blocked[g.index(c)] = false
	}
	return g, trails
}

// AfterBoth plays a round under the rules of 2010: two players move at once, by
// any letters. It returns who has survived; if not both, the game is over.
func (g Game) AfterBoth(moves [2]byte) (next Game, survived [2]bool) {
	to := [2]Cell{g.heads[0].step(moves[0]), g.heads[1].step(moves[1])}
	for player := range 2 {
		survived[player] = g.free(to[player]) && to[0] != to[1]
	}
	if survived[0] && survived[1] {
		g = g.After(moves[0]).After(moves[1])
	}
	return g, survived
}
