package reference

// Wins reports whether a coalition can force a win against all the others
// together. It plays every line to its end, so it suits only tiny grids.
func (g Game) Wins(coalition int) bool {
	if winner, over := g.Winner(); over {
		return winner == coalition
	}
	moves := g.Moves()
	if len(moves) == 0 {
		moves = []byte{Out}
	}
	ours := g.order[g.mover] == coalition
	for _, move := range moves {
		if g.After(move).Wins(coalition) == ours {
			return ours
		}
	}
	return !ours
}
