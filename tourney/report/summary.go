package report

import (
	"cmp"
	"maps"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/internal/draw"
	"github.com/tron/tron/search"
)

// Summary is all that a report says. Rates are the solo player's.
type Summary struct {
	Games uint64   `json:"games"` // with those kept apart; a census has none
	Paths []string `json:"paths"`
	Notes []string `json:"notes"`

	Valuation   *search.Valuation `json:"valuation"` // nil if only bots have played
	Conclusions []conclusion      `json:"conclusions"`

	Solo                     Rate        `json:"solo"`
	BySoloDepth              []GroupRate `json:"by_solo_depth"`
	ByCoalitionDepth         []GroupRate `json:"by_coalition_depth"`
	ByDepths                 []GroupRate `json:"by_depths"`
	ByCoalitionSize          []GroupRate `json:"by_coalition_size"`
	BySize                   []GroupRate `json:"by_size"`
	ByCoalitionSizeAndDepths []GroupRate `json:"by_coalition_size_and_depths"`
	ByCoalitionSizeAndSize   []GroupRate `json:"by_coalition_size_and_size"`
	Combinations             []GroupRate `json:"combinations"`

	FirstMove []firstMove    `json:"first_move"`
	Paired    []depthPair    `json:"paired"`
	Starts    []startGrid    `json:"start_cells"`
	Lengths   []draw.Length  `json:"lengths"`
	Apart     []apartGames   `json:"apart"`
	Censuses  []censusCounts `json:"censuses"`

	Groups      []GroupRate  `json:"groups,omitempty"` // by [Options.By]
	Comparisons []comparison `json:"comparisons,omitempty"`
}

// Group names some games. A zero field is pooled over.
type Group struct {
	Size           string `json:"size,omitzero"`
	CoalitionSize  int    `json:"coalition_size,omitzero"`
	SoloDepth      int    `json:"solo_depth,omitzero"`
	CoalitionDepth int    `json:"coalition_depth,omitzero"`
	SoloBot        string `json:"solo_bot,omitzero"` // in place of the depth
	CoalitionBot   string `json:"coalition_bot,omitzero"`
	First          string `json:"first,omitzero"`    // the side that began: solo or coalition
	Distance       int    `json:"distance,omitzero"` // in steps, from the solo player's start to the nearest other
}

// GroupRate is the rate in a group.
type GroupRate struct {
	Group
	Rate
}

// A firstMove compares the games that the solo player began with the others.
type firstMove struct {
	CoalitionSize  int     `json:"coalition_size"`
	SoloFirst      Rate    `json:"solo_first"`
	CoalitionFirst Rate    `json:"coalition_first"`
	Effect         *change `json:"effect"` // nil unless there are games of both kinds
}

// A depthPair compares the games of a group with those from the same starts in which
// one side searched to its next depth.
type depthPair struct {
	Group
	Deeper string `json:"deeper"` // "solo" or "coalition"
	To     int    `json:"to"`     // that side's greater depth
	Pairs  uint64 `json:"pairs"`
	Gained uint64 `json:"gained"` // losses of the solo player that became wins
	Lost   uint64 `json:"lost"`
	change
}

// from returns the depth of the deeper side in the shallower games.
func (p depthPair) from() int {
	if p.Deeper == solo.String() {
		return p.SoloDepth
	}
	return p.CoalitionDepth
}

// A startGrid counts the games on one size of grid by the solo player's start cell.
type startGrid struct {
	Width  int         `json:"width"`
	Height int         `json:"height"`
	Games  uint64      `json:"games"`
	Cells  []startCell `json:"cells"` // those with games
}

// A startCell counts the games from one cell.
type startCell struct {
	X     int    `json:"x"`
	Y     int    `json:"y"`
	Games uint64 `json:"games"`
	Wins  uint64 `json:"wins"`
}

// apartGames count games that are in no rate.
type apartGames struct {
	Reason  string   `json:"reason"`
	Members []int    `json:"members"`
	Games   uint64   `json:"games"`
	Wins    []uint64 `json:"wins"` // by coalition
}

func (t *tally) group(k key) Group {
	g := Group{CoalitionSize: int(k.coalitionSize)}
	g.SoloDepth, g.SoloBot = t.player(k.soloDepth)
	g.CoalitionDepth, g.CoalitionBot = t.player(k.coalitionDepth)
	if k.width > 0 {
		g.Size = sizeName(int(k.width), int(k.height))
	}
	return g
}

func sizeName(width, height int) string { return bitboard.Setup{Width: width, Height: height}.Size() }

func (k key) compare(other key) int {
	order := func(k key) []int {
		return []int{int(k.coalitionSize), int(k.width) * int(k.height), int(k.width), int(k.soloDepth), int(k.coalitionDepth),
			int(k.first)}
	}
	return slices.Compare(order(k), order(other))
}

// summary returns the figures. Its lists are never nil, so that JSON has no null for them.
func (t *tally) summary() *Summary {
	return &Summary{
		Games:                    t.games,
		Valuation:                t.valuation,
		Conclusions:              t.conclusions(),
		Solo:                     entry(t.rates, key{}).rate(),
		BySoloDepth:              t.groupRates(bySoloDepth),
		ByCoalitionDepth:         t.groupRates(byCoalitionDepth),
		ByDepths:                 t.groupRates(byDepths),
		ByCoalitionSize:          t.groupRates(byCoalitionSize),
		BySize:                   t.groupRates(bySize),
		ByCoalitionSizeAndDepths: t.groupRates(byCoalitionSize | byDepths),
		ByCoalitionSizeAndSize:   t.groupRates(byCoalitionSize | bySize),
		Combinations:             t.groupRates(byCoalitionSize | bySize | byDepths),
		FirstMove:                t.firstMoves(),
		Paired:                   t.pairs(),
		Starts:                   t.startCells(),
		Lengths:                  t.gameLengths(),
		Apart:                    t.keptApart(),
	}
}

// keys returns the groups that have games, in order.
func (t *tally) keys(g grouping) []key {
	found := map[key]bool{}
	for k := range t.kinds {
		found[k.only(g)] = true
	}
	return slices.SortedFunc(maps.Keys(found), key.compare)
}

func (t *tally) groupRates(g grouping) []GroupRate {
	rates := []GroupRate{}
	for _, k := range t.keys(g) {
		rates = append(rates, GroupRate{t.group(k), t.rates[k].rate()})
	}
	return rates
}

// firstMoves never pools coalition sizes: against more players the solo player
// both moves first less often and wins less often, which would pass for an effect.
func (t *tally) firstMoves() []firstMove {
	moves := []firstMove{}
	for _, k := range t.keys(byCoalitionSize) {
		rate := func(first side) Rate { return entry(t.rates, key{coalitionSize: k.coalitionSize, first: first}).rate() }
		m := firstMove{CoalitionSize: int(k.coalitionSize), SoloFirst: rate(solo), CoalitionFirst: rate(coalition)}
		if m.SoloFirst.Games > 0 && m.CoalitionFirst.Games > 0 {
			m.Effect = new(unpaired(m.SoloFirst, m.CoalitionFirst))
		}
		moves = append(moves, m)
	}
	return moves
}

func (s side) String() string { return [...]string{solo: "solo", coalition: "coalition"}[s] }

func (t *tally) pairs() []depthPair {
	pairs := []depthPair{}
	inOrder := func(a, b step) int {
		return cmp.Or(cmp.Compare(a.deeper, b.deeper), a.from.compare(b.from), cmp.Compare(a.to, b.to))
	}
	for _, s := range slices.SortedFunc(maps.Keys(t.steps), inOrder) {
		c := t.steps[s]
		pairs = append(pairs, depthPair{t.group(s.from), s.deeper.String(), int(s.to), c.pairs, c.gained, c.lost, c.change()})
	}
	return pairs
}

func (t *tally) startCells() []startGrid {
	grids := []startGrid{}
	for _, k := range t.keys(bySize) {
		g := startGrid{Width: int(k.width), Height: int(k.height)}
		for i, c := range *t.grids[k] {
			if c.games > 0 {
				g.Games, g.Cells = g.Games+c.games, append(g.Cells, startCell{i % g.Width, i / g.Width, c.games, c.wins})
			}
		}
		grids = append(grids, g)
	}
	return grids
}

func (t *tally) gameLengths() []draw.Length {
	lengths := []draw.Length{}
	for strokes, c := range t.lengths {
		if c.games > 0 {
			lengths = append(lengths, draw.Length{Strokes: strokes, Games: c.games, Wins: c.wins})
		}
	}
	return lengths
}

func (t *tally) keptApart() []apartGames {
	apart := []apartGames{}
	for _, name := range slices.Sorted(maps.Keys(t.apart)) {
		apart = append(apart, *t.apart[name])
	}
	return apart
}
