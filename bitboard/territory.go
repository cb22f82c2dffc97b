package bitboard

// Territories returns the free cells that belong to each player: those that
// its head has the shortest path to, with ties going to the lowest player.
//
// Searches need only one coalition's total, which a [Cursor] finds much faster.
func (p *Position) Territories() []Set {
	players, left := len(p.setup.Order), p.free
	owned, fronts := make([]Set, players), make([]Set, players)
	for player := range players {
		if p.Alive(player) {
			fronts[player].toggle(p.heads[player])
		}
	}
	rows, h := wordLayout(MaxSide), p.setup.Height
	for growing := true; growing; {
		growing = false
		for player := range players {
			growing = rows.advance(fronts[player][:h], left[:h], owned[player][:h]) || growing
		}
	}
	return owned
}

// Territory returns the size of each player's territory.
func (p *Position) Territory() []int {
	var sizes []int
	for _, cells := range p.Territories() {
		sizes = append(sizes, cells.Count())
	}
	return sizes
}
