package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"
	"github.com/tron/tron/search"
)

// Summary is how well each bot moved in some games. Its JSON is that of tron analyze.
type Summary struct {
	Games     uint64           `json:"games"`
	Depth     int              `json:"depth"`
	Valuation search.Valuation `json:"valuation"`
	Rules     bitboard.Rules   `json:"rules"`
	Meaning   string           `json:"meaning"` // of the values and the losses, under those rules
	Bots      []botSummary     `json:"bots"`    // the least mean loss first
}

// A botSummary is how well one bot moved.
type botSummary struct {
	Name       string    `json:"name"`
	Moves      uint64    `json:"moves"` // its steps; eliminations and forfeits are not among them
	MeanLoss   float64   `json:"mean_loss"`
	ThrownWins uint64    `json:"thrown_wins"`
	Forfeits   uint64    `json:"forfeits"`
	Worst      []mistake `json:"worst"`  // its largest losses, from the worst down
	Thrown     []mistake `json:"thrown"` // the first of its thrown wins
	loss       uint64
}

// A mistake is a turn of a numbered game.
type mistake struct {
	Game uint64
	turnReport
}

// bot returns the name of a player's bot, or else the player's number.
func (a *Analysis) bot(player int) string {
	if player < len(a.bots) {
		return a.bots[player]
	}
	return fmt.Sprint("player ", player)
}

// add counts a game, and keeps each bot's lists to a length.
func (s *Summary) add(a *Analysis, listed int) {
	s.Games++
	s.Depth, s.Valuation = a.Depth, a.Valuation
	s.Rules = a.Position.Setup().Rules
	s.Meaning = s.meaning()
	for _, t := range a.Turns {
		name := a.bot(t.Mover)
		i := slices.IndexFunc(s.Bots, func(b botSummary) bool { return b.Name == name })
		if i < 0 {
			i = len(s.Bots)
			s.Bots = append(s.Bots, botSummary{Name: name, Worst: []mistake{}, Thrown: []mistake{}})
		}
		s.Bots[i].add(mistake{a.Number, t}, listed)
	}
}

func (b *botSummary) add(m mistake, listed int) {
	list := func(list []mistake, order func(a, b mistake) int) []mistake {
		place, _ := slices.BinarySearchFunc(list, m, order)
		return slices.Insert(list, place, m)[:min(len(list)+1, listed)]
	}
	if m.Played != bitboard.Out {
		b.Moves++
		b.loss += uint64(m.Loss)
		b.MeanLoss = float64(b.loss) / float64(b.Moves)
	}
	if m.Forfeit() {
		b.Forfeits++
	}
	if m.ThrowsWin() {
		b.ThrownWins++
		b.Thrown = list(b.Thrown, earliestFirst)
	}
	if m.Loss > 0 {
		b.Worst = list(b.Worst, worstFirst)
	}
}

func earliestFirst(a, b mistake) int {
	return cmp.Or(cmp.Compare(a.Game, b.Game), cmp.Compare(a.Number, b.Number))
}
func worstFirst(a, b mistake) int { return cmp.Or(cmp.Compare(b.Loss, a.Loss), earliestFirst(a, b)) }

func (s *Summary) sort() {
	slices.SortFunc(s.Bots, func(a, b botSummary) int {
		return cmp.Or(cmp.Compare(a.MeanLoss, b.MeanLoss), strings.Compare(a.Name, b.Name))
	})
}

// summary sums up the one game.
func (a *Analysis) summary() *Summary {
	s := new(Summary)
	s.add(a, defaultListed)
	s.sort()
	return s
}
