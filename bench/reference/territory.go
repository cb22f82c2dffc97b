package reference

// Territory returns how many free cells belong to each player. A cell belongs
// to the living player with the shortest path to it, the lowest on a tie.
func (g Game) Territory() []int {
	owner := make([]int, len(g.blocked))
	nearest := make([]int, len(g.blocked))
	for player, head := range g.heads {
		if !g.alive[player] {
			continue
		}
		for i, d := range g.distances(head) {
			if d > 0 && (nearest[i] == 0 || d < nearest[i]) {
				owner[i], nearest[i] = player, d
			}
		}
	}
	territory := make([]int, len(g.heads))
	for i, d := range nearest {
		if d > 0 {
			territory[owner[i]]++
		}
	}
	return territory
}

// distances returns the length of the shortest path from a head to each free
// cell, or 0 where there is none.
func (g Game) distances(head Cell) []int {
	distance := make([]int, len(g.blocked))
	queue := append(make([]Cell, 0, len(g.blocked)), head)
	for ; len(queue) > 0; queue = queue[1:] {
		for _, move := range []byte(directions) {
			if next := queue[0].step(move); g.free(next) && distance[g.index(next)] == 0 {
				distance[g.index(next)] = distance[g.index(queue[0])] + 1
				queue = append(queue, next)
			}
		}
	}
	return distance
}

// Score returns the sum of the territories of a coalition's players.
func (g Game) Score(coalition int) int {
	sum := 0
	for player, cells := range g.Territory() {
		if g.order[player] == coalition {
			sum += cells
		}
	}
	return sum
}
