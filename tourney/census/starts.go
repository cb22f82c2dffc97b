package census

import (
	"cmp"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/tourney"
)

// starts numbers the ways to put the players on distinct cells, player 0 slowest.
// A start is a list of places, which are indexes into cells.
type starts struct {
	cells   []bitboard.Cell // those that are not walls, row by row
	players int
	count   uint64
	images  [][]int // of each place, under each symmetry that keeps the walls
}

// maxStarts keeps the counts exact in JSON.
const maxStarts = 1 << 53

func newStarts(s bitboard.Setup) (*starts, bool) {
	st := &starts{players: len(s.Order), count: 1}
	place := map[bitboard.Cell]int{}
	for i := range s.Width * s.Height {
		if c := (bitboard.Cell{X: i % s.Width, Y: i / s.Width}); !slices.Contains(s.Walls, c) {
			place[c], st.cells = len(st.cells), append(st.cells, c)
		}
	}
	for player := range st.players {
		choices := uint64(len(st.cells) - player)
		if st.count > maxStarts/choices {
			return st, false
		}
		st.count *= choices
	}
	for _, symmetry := range bitboard.Symmetries(s.Width, s.Height) {
		var image []int
		for _, c := range st.cells {
			if to, free := place[symmetry.Of(c)]; free {
				image = append(image, to)
			}
		}
		if len(image) == len(st.cells) {
			st.images = append(st.images, image)
		}
	}
	return st, true
}

// places returns start number n.
func (st *starts) places(n uint64) []int {
	places := make([]int, st.players)
	for player := st.players - 1; player >= 0; player-- {
		choices := uint64(len(st.cells) - player)
		places[player], n = int(n%choices), n/choices
		for later := player + 1; later < st.players; later++ { // they could not choose this place
			if places[later] >= places[player] {
				places[later]++
			}
		}
	}
	return places
}

func (st *starts) locations(n uint64) (cells []bitboard.Cell) {
	for _, place := range st.places(n) {
		cells = append(cells, st.cells[place])
	}
	return cells
}

// class returns the numbers of a start's distinct images, itself included. The
// first stands for them all. A hash picks it, which spreads the work evenly over
// the numbers, and so over the shards and the progress.
func (st *starts) class(n uint64) []uint64 { return st.classOf(st.places(n)) }

func (st *starts) classOf(places []int) []uint64 {
	class := make([]uint64, 0, len(st.images))
	for _, image := range st.images {
		var number uint64
		for player, place := range places {
			choice := image[place]
			for _, earlier := range places[:player] {
				if image[earlier] < image[place] {
					choice--
				}
			}
			number = number*uint64(len(st.cells)-player) + uint64(choice)
		}
		if !slices.Contains(class, number) {
			class = append(class, number)
		}
	}
	slices.SortFunc(class, byHash)
	return class
}

func byHash(a, b uint64) int { return cmp.Compare(tourney.Seed(a), tourney.Seed(b)) }
