package solve

import (
	"slices"

	"github.com/tron/tron/bitboard"
)

// symmetries returns the maps of a frame onto itself that keep its live cells,
// other than the identity.
func (f *frame) symmetries() (maps []func(bitboard.Cell) bitboard.Cell) {
	width, height := f.high.X-f.low.X+1, f.high.Y-f.low.Y+1
	for _, s := range bitboard.Symmetries(width, height)[1:] {
		image := func(c bitboard.Cell) bitboard.Cell {
			c = s.Of(bitboard.Cell{X: c.X - f.low.X, Y: c.Y - f.low.Y})
			return bitboard.Cell{X: c.X + f.low.X, Y: c.Y + f.low.Y}
		}
		if !slices.ContainsFunc(f.live, func(c bitboard.Cell) bool { return !f.isLive.Has(image(c)) }) {
			maps = append(maps, image)
		}
	}
	return maps
}

// useSymmetry returns the moves that are mirror images of earlier ones, and
// whether the mover loses to an opponent that copies it.
//
// That takes two players who are each other's image, under a map that is its own
// inverse and leaves no live cell in place. The image of every move is then free.
func useSymmetry(p *bitboard.Position) (repeats bitboard.MoveSet, copied bool) {
	f, mover := frameOf(p), p.Head(p.Mover())
	if len(f.live) == 0 {
		return 0, false
	}
	var heads []bitboard.Cell
	for player := range p.Setup().Order {
		if p.Alive(player) {
			heads = append(heads, p.Head(player))
		}
	}
	for _, image := range f.symmetries() {
		if len(heads) == 2 && image(heads[0]) == heads[1] && image(heads[1]) == heads[0] &&
			!slices.ContainsFunc(f.live, func(c bitboard.Cell) bool { return image(c) == c || image(image(c)) != c }) {
			return 0, true
		}
		if slices.ContainsFunc(heads, func(c bitboard.Cell) bool { return image(c) != c }) {
			continue
		}
		for m := range p.Moves().All() {
			for earlier := range m {
				if image(mover.Step(m)) == mover.Step(earlier) {
					repeats |= 1 << m
				}
			}
		}
	}
	return repeats, false
}

// canStartCopying reports whether the mover has a move after which it can copy
// all of its one opponent's.
func canStartCopying(p *bitboard.Position) (copied bool) {
	for m := range p.Moves().All() {
		if p.Living() == 2 && !copied {
			p.Make(m)
			_, copied = useSymmetry(p)
			p.Unmake()
		}
	}
	return copied
}
