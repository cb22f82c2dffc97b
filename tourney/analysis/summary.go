package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tron/tron/bitboard"
)

// Summary is how well each bot moved in some games.
type Summary struct {
	Games uint64
	Depth int
	Rules bitboard.Rules
	Bots  []botSummary // the least mean loss first; the JSON of tron analyze describes their fields
}

// A botSummary is how well one bot moved.
type botSummary struct {
	Name       string
	Moves      uint64 // its steps; eliminations and forfeits are not among them
	Loss       uint64 // of them all
	Forfeits   uint64
	ThrownWins uint64
	Worst      []mistake // its largest losses, from the worst down
	Thrown     []mistake // the first of its thrown wins
}

// MeanLoss returns the loss of an average move.
func (b *botSummary) MeanLoss() float64 { return float64(b.Loss) / float64(max(b.Moves, 1)) }

// A mistake is a turn of a numbered game.
type mistake struct {
	Game uint64
	Turn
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
	s.Depth = a.Depth
	s.Rules = a.Position.Setup().Rules
	for _, t := range a.Turns {
		name := a.bot(t.Mover)
		i := slices.IndexFunc(s.Bots, func(b botSummary) bool { return b.Name == name })
		if i < 0 {
			i = len(s.Bots)
			s.Bots = append(s.Bots, botSummary{Name: name})
		}
		s.Bots[i].add(mistake{a.Number, t}, listed)
	}
}

func (b *botSummary) add(m mistake, listed int) {
	if m.Played != bitboard.Out {
		b.Moves++
		b.Loss += uint64(m.Loss)
	}
	if m.Forfeit() {
		b.Forfeits++
	}
	if m.ThrowsWin() {
		b.ThrownWins++
	}
	if m.ThrowsWin() && len(b.Thrown) < listed {
		b.Thrown = append(b.Thrown, m)
	}
	if m.Loss > 0 {
		place, _ := slices.BinarySearchFunc(b.Worst, m, worstFirst)
		b.Worst = slices.Insert(b.Worst, place, m)
		b.Worst = b.Worst[:min(len(b.Worst), listed)]
	}
}

func worstFirst(a, b mistake) int {
	return cmp.Or(cmp.Compare(b.Loss, a.Loss), cmp.Compare(a.Game, b.Game), cmp.Compare(a.Number, b.Number))
}

func (s *Summary) sort() {
	slices.SortFunc(s.Bots, func(a, b botSummary) int {
		return cmp.Or(cmp.Compare(a.MeanLoss(), b.MeanLoss()), strings.Compare(a.Name, b.Name))
	})
}

// summary sums up the one game.
func (a *Analysis) summary() *Summary {
	s := &Summary{Depth: a.Depth, Rules: a.Position.Setup().Rules}
	s.add(a, defaultListed)
	s.sort()
	return s
}
