package report

import (
	"cmp"
	"slices"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
	"github.com/tron/tron/tourney/internal/journal"
)

// This file sets games beside others from the same starts: those of another study, or perfect play.

// A comparison sets the games beside those of another study, or beside a census, start by start.
type comparison struct {
	Path   string        `json:"path"`             // of the other study or the census
	Census *censusCounts `json:"census,omitempty"` // without its cells
	Total  difference    `json:"total"`
	Groups []difference  `json:"groups"`

	Valuation *search.Valuation `json:"valuation,omitempty"` // of the other study
}

// A difference compares the solo player's results in pairs of games from one start.
type difference struct {
	Group
	Pairs     uint64 `json:"pairs"`
	Wins      uint64 `json:"wins"`
	OtherWins uint64 `json:"other_wins"`
	Gained    uint64 `json:"gained"` // won here, and lost in the other
	Lost      uint64 `json:"lost"`
	change
}

// A comparer counts pairs, in all and by group.
type comparer struct {
	by     grouping
	total  pairCounter
	groups map[facet]*pairCounter
}

func newComparer(by grouping) comparer {
	return comparer{by: cmp.Or(by, byCoalitionSize|byDepths), groups: map[facet]*pairCounter{}}
}

func (c *comparer) add(r *row, g *soloGame, otherWon bool) {
	c.total.add(g.outcome, otherWon)
	entry(c.groups, g.facet(r, c.by)).add(g.outcome, otherWon)
}

func (c *comparer) comparison(t *tally, path string) comparison {
	result := comparison{Path: path, Total: c.total.difference(Group{})}
	for _, f := range sortedFacets(c.groups) {
		result.Groups = append(result.Groups, c.groups[f].difference(t.facetGroup(f)))
	}
	return result
}

// A pairCounter counts pairs of games, which come in runs.
type pairCounter struct {
	counter
	wins, gained, lost uint64
}

func (c *pairCounter) add(o outcome, otherWon bool) {
	var gain int64
	if o.won == 1 && !otherWon {
		c.gained++
		gain = 1
	} else if o.won == 0 && otherWon {
		c.lost++
		gain = -1
	}
	c.wins += o.won
	c.counter.add(o, gain)
}

func (c *pairCounter) pairs() uint64 { return uint64(c.games + c.n) }

// difference gives the interval for the independent pairs that these are worth.
func (c *pairCounter) difference(g Group) difference {
	c.endRun()
	pairs, gained, lost := float64(c.games), float64(c.gained), float64(c.lost)
	effect := c.designEffect(gained + lost)
	change := pairedShares(pairs/effect, gained/effect, lost/effect)
	change.Difference = (gained - lost) / pairs
	return difference{g, c.pairs(), c.wins, c.wins + c.lost - c.gained, c.gained, c.lost, change}
}

// wallsName returns a text that only the same walls share. It is empty for none.
func wallsName(walls []bitboard.Cell) string { return spaced(journal.Cells(walls)) }

// A meeting is a start and those who play from it.
type meeting struct {
	start   string
	players [2]uint16 // as in a key: the solo player, and the coalition
}

// A baseline holds the games of the other study.
type baseline struct {
	comparer
	walls     []string // each kind that has come up
	players   [2]map[uint16]bool
	valuation *search.Valuation
	repeats   bool               // some of its games do
	wins      map[meeting][]bool // A start may be drawn more than once.
	used      map[meeting]int    // how often each of the study's own meetings has found a partner
}

func newBaseline(by grouping) *baseline {
	return &baseline{comparer: newComparer(by), players: [2]map[uint16]bool{{}, {}}, wins: map[meeting][]bool{}, used: map[meeting]int{}}
}

func (b *baseline) meeting(walls string, r *row, g *soloGame) meeting {
	if !slices.Contains(b.walls, walls) {
		b.walls = append(b.walls, walls)
	}
	kind := slices.Index(b.walls, walls)
	start := []byte{byte(kind), byte(kind >> 8), g.width, g.height, byte(g.player), byte(r.first)}
	for _, c := range r.locations {
		start = append(start, byte(c.X), byte(c.Y))
	}
	return meeting{string(start), [2]uint16{g.soloDepth, g.coalitionDepth}}
}

// keep takes a game of the other study.
func (b *baseline) keep(walls string, r *row, g *soloGame) {
	m := b.meeting(walls, r, g)
	b.wins[m] = append(b.wins[m], g.won == 1)
	b.repeats = b.repeats || g.repeat
	for side, player := range m.players {
		b.players[side][player] = true
	}
}

// pair finds a game's partner in the other study. If that has only one depth or bot on a side,
// any game is paired with it. Otherwise the partner must have the same depth or bot there.
func (b *baseline) pair(walls string, r *row, g *soloGame) {
	own := b.meeting(walls, r, g)
	partner := own
	for side, players := range b.players {
		if len(players) == 1 {
			for player := range players {
				partner.players[side] = player
			}
		}
	}
	if wins, used := b.wins[partner], b.used[own]; used < len(wins) {
		pair := *g
		pair.repeat = g.repeat && b.repeats // Chance on either side makes a new pair.
		b.add(r, &pair, wins[used])
		b.used[own]++
	}
}
