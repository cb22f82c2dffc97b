package learned

import "github.com/tron/tron/bitboard"

// Rows is a set of cells with row y at y+1, between empty ones.
type Rows [bitboard.MaxSide + 2]uint64

// Beside returns the cells of row y-1 that have a neighbour in the set.
func (r *Rows) Beside(y int) uint64 { return r[y]<<1 | r[y]>>1 | r[y-1] | r[y+1] }

// Trails are each player's cells at the root of a search.
type Trails struct {
	Cells   [4]Rows
	heads   [4]bitboard.Cell
	lengths [4]int
	turns   int
}

func (t *Trails) reset(p *bitboard.Position) {
	*t = Trails{}
	for player, start := range p.Setup().Starts {
		t.Cells[player][start.Y+1] = 1 << start.X
		t.heads[player], t.lengths[player] = start, 1
	}
	t.lengths = t.toggleNewSteps(p)
	for player := range p.Setup().Starts {
		t.heads[player] = p.Head(player)
	}
	t.turns = p.Turns()
}

// toggleNewSteps adds the steps since the root to the cells, or takes them out again.
// It returns the lengths of the trails with those steps.
func (t *Trails) toggleNewSteps(p *bitboard.Position) (lengths [4]int) {
	heads, lengths := t.heads, t.lengths
	for i := t.turns; i < p.Turns(); i++ {
		player, m := p.Turn(i)
		if m == bitboard.Out {
			continue
		}
		heads[player] = heads[player].Step(m)
		t.Cells[player][heads[player].Y+1] ^= 1 << heads[player].X
		lengths[player]++
	}
	return lengths
}
