package bitboard

import (
	"math/rand/v2"
	"slices"
)

// Template is a setup with parts left open. The zero value is one player
// against two on 7x7, evenly spaced along the border.
type Template struct {
	// Under any but the classic rules, one plays against one unless more are given,
	// and player 0 is first. Under CodinGame's the grid is 30x20 and the start
	// cells are drawn, unless they are given.
	Rules Rules

	Width, Height int    // 0 for the map's size, a drawn one, or 7x7
	Map           *Map   // walls and start cells
	Walls         []Cell // besides the map's

	// Either of Members and Order implies the other. With neither, each given
	// start cell is a coalition of one, and without those one plays against two.
	Members []int // the number of players in each coalition
	Order   []int // the coalition of each player

	First     *int   // nil for player 0, or a drawn one
	Shift     int    // moves the default start cells along the border
	Locations []Cell // start cells, which win over the map's

	Random   bool // draw whichever of size, start cells and first player is open
	DrawSize bool // draw the size, if it is open, even without Random
}

const defaultSide = 7

// Draws reports whether the setup depends on chance.
func (t *Template) Draws() bool {
	return t.drawsSize() || t.drawsFirst() || t.drawsStarts() && len(t.starts()) == 0
}

func (t *Template) drawsFirst() bool  { return t.Random && t.First == nil && t.Rules == Classic }
func (t *Template) drawsStarts() bool { return t.Random || t.Rules == CodinGame }

func (t *Template) drawsSize() bool {
	return t.Width == 0 && t.Height == 0 && t.Map == nil && (t.Random && t.Rules != CodinGame || t.DrawSize)
}

func (t *Template) starts() []Cell {
	if len(t.Locations) == 0 && t.Map != nil {
		return t.Map.Starts
	}
	return t.Locations
}

// Setup fills in what is open. One seed always gives the same setup.
// Errors are of type [*SetupError].
func (t *Template) Setup(seed uint64) (Setup, error) {
	var s Setup
	err := t.Fill(&s, seed)
	return s, err
}

// Fill is [Template.Setup] into s, whose memory it reuses.
func (t *Template) Fill(s *Setup, seed uint64) error {
	// Stored studies depend on these draws and on their order.
	random := rand.New(rand.NewPCG(mix(seed), mix(^seed)))
	s.Rules = t.Rules
	if err := t.fillOrder(s); err != nil {
		return err
	}
	if err := t.fillGrid(s, random); err != nil {
		return err
	}
	if err := t.fillStarts(s, random); err != nil {
		return err
	}
	switch {
	case t.First != nil:
		s.First = *t.First
	case t.drawsFirst():
		s.First = random.IntN(len(s.Order))
	default:
		s.First = 0
	}
	var free Set
	return s.check(&free)
}

func (t *Template) fillOrder(s *Setup) error {
	s.Order = append(s.Order[:0], t.Order...)
	switch {
	case len(t.Order) > 0:
		if err := checkOrder(s.Order); err != nil {
			return err
		}
		if len(t.Members) > 0 && !slices.Equal(t.Members, s.Members()) {
			return setupErrorf("order", "%v has coalitions of %v players, but the members are %v; both must agree", t.Order, s.Members(), t.Members)
		}
	case len(t.Members) > 0:
		return t.orderFromMembers(s)
	case len(t.starts()) > 0:
		if n := len(t.starts()); n < 2 || n > MaxPlayers {
			return setupErrorf(t.startsField(), "%v gives %d start cells; a game has 2 to %d players", t.starts(), n, MaxPlayers)
		}
		for player := range t.starts() {
			s.Order = append(s.Order, player)
		}
	case t.Rules != Classic:
		s.Order = append(s.Order, 0, 1)
	default:
		s.Order = append(s.Order, 0, 1, 1)
	}
	return nil
}

func (t *Template) orderFromMembers(s *Setup) error {
	if len(t.Members) < 2 {
		return setupErrorf("members", "%v is one coalition; a game needs at least two", t.Members)
	}
	for coalition, n := range t.Members {
		if n < 1 {
			return setupErrorf("members", "coalition %d has %d players; each needs at least 1", coalition, n)
		}
		if n > MaxPlayers-len(s.Order) {
			return setupErrorf("members", "%v makes too many players; the limit is %d", t.Members, MaxPlayers)
		}
		for range n {
			s.Order = append(s.Order, coalition)
		}
	}
	return nil
}

func (t *Template) startsField() string {
	if len(t.Locations) == 0 {
		return "map"
	}
	return "locations"
}

func (t *Template) fillGrid(s *Setup, random *rand.Rand) error {
	s.Width, s.Height, s.Walls = t.Width, t.Height, append(s.Walls[:0], t.Walls...)
	open := t.Width == 0 && t.Height == 0
	switch {
	case t.Map != nil:
		if !open && (t.Width != t.Map.Width || t.Height != t.Map.Height) {
			return setupErrorf("size", "%dx%d differs from the map's %dx%d; leave the size out", t.Width, t.Height, t.Map.Width, t.Map.Height)
		}
		s.Width, s.Height, s.Walls = t.Map.Width, t.Map.Height, append(s.Walls, t.Map.Walls...)
	case t.drawsSize():
		least := (2*len(s.Order) + 6 + 3) / 4
		most := 2 * least
		for _, c := range slices.Concat(t.Locations, t.Walls) { // leave out the sizes that cannot hold them
			least = max(least, min(max(c.X, c.Y), MaxSide-1)+1)
		}
		s.Width = least + random.IntN(max(most-least, 0)+1)
		s.Height = s.Width
	case open && t.Rules == CodinGame:
		s.Width, s.Height = 30, 20
	case open:
		s.Width, s.Height = defaultSide, defaultSide
	}
	return nil
}

func (t *Template) fillStarts(s *Setup, random *rand.Rand) error {
	if t.Shift < 0 {
		return setupErrorf("shift", "%d is negative; give 0 or more", t.Shift)
	}
	players := len(s.Order)
	if s.Starts = append(s.Starts[:0], t.starts()...); len(s.Starts) > 0 {
		if len(s.Starts) != players {
			return setupErrorf(t.startsField(), "%v gives %d start cells for %d players; each needs one", s.Starts, len(s.Starts), players)
		}
		return nil
	}
	var free Set
	if err := s.floor(&free); err != nil {
		return err
	}
	room := free.Count()
	if room < players {
		return setupErrorf("size", "%d players do not fit the %d free cells of a %dx%d grid", players, room, s.Width, s.Height)
	}
	for player := range players {
		var c Cell
		if t.drawsStarts() {
			c = free.nth(random.IntN(room - player))
		} else if c = s.borderStart(player, t.Shift); !free.Has(c) {
			return setupErrorf("size", "the default start of player %d on %dx%d is %v, which is a wall or taken; give a larger grid, or start cells",
				player, s.Width, s.Height, c)
		}
		free.toggle(c)
		s.Starts = append(s.Starts, c)
	}
	return nil
}

// borderStart returns a player's default start. The border cells are numbered
// anticlockwise from 0,0.
func (s *Setup) borderStart(player, shift int) Cell {
	w, h := s.Width-1, s.Height-1
	border := 2 * (w + h)
	if w == 0 || h == 0 {
		border = w + h + 1 // a single line is not walked back
	}
	switch i := (shift%border + player*max(2, border/len(s.Order))) % border; {
	case i <= w:
		return Cell{i, 0}
	case i <= w+h:
		return Cell{w, i - w}
	case i <= 2*w+h:
		return Cell{2*w + h - i, h}
	default:
		return Cell{0, border - i}
	}
}
