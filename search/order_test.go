package search

import (
	"math/rand/v2"
	"testing"

	"github.com/tron/tron/bitboard"
)

// checkOrderings searches a position under random move orderings. Each one makes
// other plans and other proofs, and none may change the result.
func checkOrderings(t *testing.T, e *Engine, p *bitboard.Position, depth, orderings int, random *rand.Rand) {
	t.Helper()
	plain := newEngine(t, Options{Tuning: Tuning{PlanDepth: Off, RoamDepth: Off, CounterDepth: Off}})
	want, _ := plain.Search(t.Context(), p, Query{Depth: depth})
	e.begin(t.Context(), p, depth)
	for range orderings {
		e.Clear()
		for i := range e.main.history {
			r := &e.main.history[i]
			for m := range r.scores {
				r.scores[m] = int16(random.IntN(1000))
			}
			r.rank()
		}
		got, _ := e.Search(t.Context(), p, Query{Depth: depth})
		if got.Best != want.Best || got.Value != want.Value {
			t.Fatalf("%+v at depth %d: got %v %d, want %v %d", p.Setup(), depth, got.Best, got.Value, want.Best, want.Value)
		}
	}
}

// crampedPosition draws a small grid with many dead ends, where lines stop early.
func crampedPosition(t *testing.T, random *rand.Rand) *bitboard.Position {
	width, height := 4+random.IntN(9), 4+random.IntN(6)
	template := bitboard.Template{Width: width, Height: height, Order: []int{0, 1}}
	for range random.IntN(5) {
		template.Order = append(template.Order, random.IntN(2))
	}
	players := len(template.Order)
	random.Shuffle(players, func(i, j int) { template.Order[i], template.Order[j] = template.Order[j], template.Order[i] })
	template.First = new(random.IntN(players))
	var cells []bitboard.Cell
	for _, i := range random.Perm(width * height)[:players+random.IntN(width*height/4)] {
		cells = append(cells, bitboard.Cell{X: i % width, Y: i / width})
	}
	template.Locations, template.Walls = cells[:players], cells[players:]
	return start(t, template)
}

func checkCramped(t *testing.T, e *Engine, seed uint64) {
	random := rand.New(rand.NewPCG(seed, 0))
	checkOrderings(t, e, crampedPosition(t, random), 6+random.IntN(16), 6, random)
}

var eagerRoaming = Options{TableBytes: 1 << 16, Tuning: Tuning{RoamDepth: 2, TableDepth: 4}}

func TestOrderingNeverChangesAResult(t *testing.T) {
	e := newEngine(t, eagerRoaming)
	for seed := range uint64(100) {
		checkCramped(t, e, seed)
	}
}

func FuzzOrdering(f *testing.F) {
	f.Add(uint64(1000))
	f.Fuzz(func(t *testing.T, seed uint64) { checkCramped(t, newEngine(t, eagerRoaming), seed) })
}

func TestAllyShutInBesideADeadEnd(t *testing.T) {
	template := bitboard.Template{Width: 11, Height: 6, Order: []int{1, 1, 0, 1}, First: new(1)}
	template.Locations, _ = bitboard.ParseCells("10,1 8,1 1,3 5,4")
	template.Walls, _ = bitboard.ParseCells("1,1 3,1 7,1 9,1 3,3 5,3 1,5 3,5")
	checkOrderings(t, newEngine(t, Options{}), start(t, template), 17, 50, rand.New(rand.NewPCG(1, 1)))
}
