package report

import (
	"fmt"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/game"
)

// A key names a group of games. A field that is 0 is pooled over. It fits one
// word, which maps look up fastest.
type key struct {
	soloDepth, coalitionDepth uint16
	width, height             uint8
	coalitionSize             uint8
	first                     side
}

type side uint8

const (
	solo side = iota + 1
	coalition
)

// A grouping is the set of things that a table of rates tells apart.
type grouping uint8

const (
	bySoloDepth grouping = 1 << iota
	byCoalitionDepth
	bySize
	byCoalitionSize
	byFirst
	byDistance // only for a [facet]
	byDepths   = bySoloDepth | byCoalitionDepth
)

var groupings = [...]grouping{0, bySoloDepth, byCoalitionDepth, byDepths, byCoalitionSize, bySize,
	byCoalitionSize | byDepths, byCoalitionSize | bySize, byCoalitionSize | bySize | byDepths, byCoalitionSize | byFirst}

func (k key) only(g grouping) (kept key) {
	if g&bySoloDepth != 0 {
		kept.soloDepth = k.soloDepth
	}
	if g&byCoalitionDepth != 0 {
		kept.coalitionDepth = k.coalitionDepth
	}
	if g&bySize != 0 {
		kept.width, kept.height = k.width, k.height
	}
	if g&byCoalitionSize != 0 {
		kept.coalitionSize = k.coalitionSize
	}
	if g&byFirst != 0 {
		kept.first = k.first
	}
	return kept
}

// A tally counts rows. Its memory grows with the kinds of game, not with the number of games.
type tally struct {
	rows      uint64 // all that were read
	games     uint64 // those that met the conditions
	kinds     map[key]*kind
	rates     map[key]*counter    // of all groupings
	ladders   map[key]*ladder     // by the depth that stays the same
	steps     map[step]*pairCount // to the next depth that was played
	leaps     map[step]*pairCount // from the least
	grids     map[key]*[]count    // by size, the solo player's start cells row by row
	lengths   []count             // by strokes
	apart     map[string]*apartGames
	bots      []string // their names; see [tally.depthOf]
	run       run
	valuation *search.Valuation // of the games so far; nil if only bots have played
	played    map[fixedGame]bool

	where   []condition
	current soloGame
	onGame  func(r *row, g *soloGame) // may be nil; g is nil for a game that is kept apart
}

type count struct{ games, wins uint64 }

func (c *count) add(won uint64) { c.games, c.wins = c.games+1, c.wins+won }

// A kind holds all the counters that a game with some key adds to, so that they are looked up only once.
type kind struct {
	rates  [len(groupings)]*counter
	cells  []count
	climbs [2]climb
}

type outcome struct {
	run, won uint64
	repeat   bool // of an earlier game, and so no further evidence
}

func newTally() *tally {
	return &tally{kinds: map[key]*kind{}, rates: map[key]*counter{}, ladders: map[key]*ladder{}, leaps: map[step]*pairCount{},
		steps: map[step]*pairCount{}, grids: map[key]*[]count{}, apart: map[string]*apartGames{}, played: map[fixedGame]bool{}}
}

// entry returns what a map holds for a key, adding a zero value if need be.
func entry[K comparable, V any](m map[K]*V, k K) *V {
	if m[k] == nil {
		m[k] = new(V)
	}
	return m[k]
}

func (t *tally) newKind(k key) *kind {
	cells := entry(t.grids, k.only(bySize))
	if *cells == nil {
		*cells = make([]count, int(k.width)*int(k.height))
	}
	n := &kind{cells: *cells, climbs: [...]climb{t.newClimb(k, solo), t.newClimb(k, coalition)}}
	for i, g := range groupings {
		n.rates[i] = entry(t.rates, k.only(g))
	}
	t.kinds[k] = n
	return n
}

// A design is what a study's manifest tells, and its rows do not.
type design struct {
	soloPlayer   int
	combinations int64     // the games of one repetition; 0 if unknown
	bots         [2]string // by coalition
	valuation    search.Valuation
	walls        string // see [wallsName]
	repeats      bool   // games with one key are the same but for who begins
}

// begin starts a file or a study. No game is paired with one of another.
func (t *tally) begin(d design) {
	t.run.design, t.run.number = d, noNumber
	clear(t.played)
}

// A fixedGame tells apart the games of a design that repeats.
type fixedGame struct {
	key
	first int
}

// add counts a row, unless its searches had another value than those before it.
func (t *tally) add(r *row) error {
	t.rows++
	var g *soloGame
	reason := whyApart(r)
	if reason == "" {
		g = t.asSolo(r)
	}
	if !t.passes(r, g) {
		return nil
	}
	if err := t.checkValuation(r); err != nil {
		return err
	}
	t.games++
	if g == nil {
		t.addApart(r, reason)
	} else {
		g.run = t.run.join(r, g.key)
		if t.run.repeats {
			g.repeat = t.played[fixedGame{g.key, r.first}]
			t.played[fixedGame{g.key, r.first}] = true
		}
		t.addSolo(g.key, g.outcome, r.locations[g.player], r.strokes)
	}
	if t.onGame != nil {
		t.onGame(r, g)
	}
	return nil
}

func (t *tally) checkValuation(r *row) error {
	switch {
	case sum(r.depths) == 0:
	case t.valuation == nil:
		t.valuation = new(t.run.valuation)
	case *t.valuation != t.run.valuation:
		return fmt.Errorf("its games have the %v value, and earlier ones have %v; report on each alone, or compare them with --against",
			t.run.valuation, *t.valuation)
	}
	return nil
}

// asSolo returns a game that has a solo player. It is valid until the next, and its run is not set yet.
func (t *tally) asSolo(r *row) *soloGame {
	lone, player := 0, t.run.soloPlayer
	if r.members[0] > 1 {
		lone, player = 1, r.members[0]
	} else if player >= len(r.locations) { // the row is not of the study beside it
		player = 0
	}
	k := key{t.depthOf(r, lone), t.depthOf(r, 1-lone), uint8(r.width), uint8(r.height), uint8(r.members[1-lone]), coalition}
	if r.first == player {
		k.first = solo
	}
	won := uint64(0)
	if r.winner == lone {
		won = 1
	}
	t.current = soloGame{k, player, outcome{won: won}}
	return &t.current
}

func (t *tally) addSolo(k key, o outcome, start bitboard.Cell, strokes int) {
	n := t.kinds[k]
	if n == nil {
		n = t.newKind(k)
	}
	for _, c := range &n.rates {
		c.add(o, int64(o.won))
	}
	for i := range n.climbs {
		n.climbs[i].add(o)
	}
	n.cells[start.Y*int(k.width)+start.X].add(o.won)
	if strokes >= len(t.lengths) {
		t.lengths = append(t.lengths, make([]count, strokes+1-len(t.lengths))...)
	}
	t.lengths[strokes].add(o.won)
}

func whyApart(r *row) string {
	switch {
	case len(r.members) > 2:
		return "three or more coalitions"
	case r.members[0] > 1 && r.members[1] > 1:
		return "no solo player"
	case r.winner == game.NoWinner:
		return "no winner"
	case len(r.depths) == 0:
		return "no depths"
	}
	return ""
}

func (t *tally) addApart(r *row, reason string) {
	name := append(make([]byte, 0, 64), reason...)
	for _, n := range r.members {
		name = append(name, byte(n))
	}
	a := t.apart[string(name)]
	if a == nil {
		a = &apartGames{Reason: reason, Members: slices.Clone(r.members), Wins: make([]uint64, len(r.members))}
		t.apart[string(name)] = a
	}
	a.Games++
	if r.winner != game.NoWinner {
		a.Wins[r.winner]++
	}
}
