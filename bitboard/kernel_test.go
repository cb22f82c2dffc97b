package bitboard

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"
)

func TestGeneratorConstants(t *testing.T) {
	have := []int{MaxPlayers, int(unsafe.Sizeof(seed{})), never, freeCells, safeCells, headCells, frameSets}
	have = append(have, colours, allowed, unclaimed, claimed, scratchSets)
	if !slices.Equal(have, []int{32, 2, -1, 0, 1, 2, 3, 0, 2, 4, 5, 6}) {
		t.Error("internal/gen/flood.go holds copies of these: change them too")
	}
}

// Stored files and callers hold these numbers and names.
func TestKernelNames(t *testing.T) {
	for number, name := range []string{"auto", "avx512", "avx2", "go", "neon"} {
		k, err := ParseKernel(name)
		if err != nil || int(k) != number || k.String() != name {
			t.Errorf("%s is kernel %d, %v, with error %v", name, k, k, err)
		}
	}
}

// crowdedStart draws a game on a grid of one size, with any number of walls and of changes of side.
func crowdedStart(r *rand.Rand, width, height int) *Position {
	for {
		t := Template{Width: width, Height: height, Random: true, Order: []int{0, 1}}
		for range r.IntN([]int{2, 6, MaxPlayers - 1}[r.IntN(3)]) {
			t.Order = append(t.Order, r.IntN(2))
		}
		r.Shuffle(len(t.Order), func(i, j int) { t.Order[i], t.Order[j] = t.Order[j], t.Order[i] })
		for range width * height * r.IntN(4) / 4 {
			t.Walls = append(t.Walls, Cell{r.IntN(width), r.IntN(height)})
		}
		s, err := t.Setup(r.Uint64())
		if err == nil {
			p, _ := NewPosition(s)
			return p
		}
	}
}

// observe returns all that floods and races tell a kernel of one random line.
func observe(k Kernel, c *Cursor, p *Position, seed uint64) (seen []int, cells [2]Set) {
	r := rand.New(rand.NewPCG(seed, 0))
	l := drawOpenLine(r, c, p, 1+r.IntN(24))
	for ply := range l.moves {
		seen = append(seen, c.Score(ply+1))
		if c.Ours(ply) == l.weRoam {
			stop, _ := c.Stop(ply)
			seen = append(seen, stop)
		}
	}
	for y := range c.height {
		for which := range frameSets {
			seen = append(seen, int(c.row(c.job.set(len(l.moves), which), y)))
		}
	}
	d, _ := NewDivider(k)
	d.Divide(p, p.Mover(), r.Uint32(), &cells[0], &cells[1])
	return seen, cells
}

// Each function in assembly gets the largest grid that it takes, and slightly smaller ones.
func TestAssemblyMatchesGo(t *testing.T) {
	plain, _ := NewCursor(Go)
	for _, k := range vectorKernels() {
		for _, shape := range vectorPackings[k] {
			t.Run(fmt.Sprintf("%v/%dx%d", k, shape.laneBits, shape.rows()), func(t *testing.T) {
				c, _ := NewCursor(k)
				r := rand.New(rand.NewPCG(8, 8))
				for i := range uint64(40) {
					p := crowdedStart(r, shape.laneBits-r.IntN(2), shape.rows()-r.IntN(2))
					got, gotCells := observe(k, c, p, i)
					want, wantCells := observe(Go, plain, p, i)
					if c.packing.words() != shape.words() || c.packing.vectorBits != shape.vectorBits {
						t.Fatalf("%s runs on another function", p.Setup().Size())
					}
					if !slices.Equal(got, want) || gotCells != wantCells {
						t.Fatalf("game %d on %s: counts and rows %v, want %v; or else the races differ", i, p.Setup().Size(), got, want)
					}
				}
			})
		}
	}
}

// The counts of an open grid are the largest that a kernel has to add up.
func TestTerritoryOfAlmostEveryCell(t *testing.T) {
	forEachKernel(t, func(t *testing.T, c *Cursor) {
		for _, side := range edgeSides[2:] {
			s := Setup{Width: side, Height: side, Order: []int{0, 1}, Starts: []Cell{{1, 0}, {0, 0}}, Walls: []Cell{{0, 1}}}
			p, _ := NewPosition(s)
			c.Reset(p, 1, Scoring{})
			if got := c.Score(0); got != side*side-3 {
				t.Errorf("side %d: %d cells", side, got)
			}
		}
	})
}

// Many changes of side need many fronts, of which some start late and some end early.
func TestTerritoryInCrowds(t *testing.T) {
	forEachKernel(t, func(t *testing.T, c *Cursor) {
		r := rand.New(rand.NewPCG(10, 10))
		for i := range 1000 {
			p := crowdedStart(r, 8+i%2, 8)
			scoring := Scoring{Margin: i%4 >= 2}
			c.Reset(p, 1, scoring)
			got, want := c.Score(0), plainScore(p, scoring)
			if got != want {
				t.Fatalf("%+v: %+v gives %d, want %d", p.Setup(), scoring, got, want)
			}
		}
	})
}
