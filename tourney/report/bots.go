package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"github.com/tron/tron/search"
)

// In a key, a bot stands in the place of a depth, as a number beyond all depths. The
// numbers are two apart, so that no bot is paired with another as one move deeper.
const (
	firstBot = search.MaxDepth + 2
	maxBots  = (math.MaxUint16 - firstBot) / 2
)

// depthOf returns a coalition's depth for a key.
func (t *tally) depthOf(r *row, coalition int) uint16 {
	if depth := r.depths[coalition]; depth > 0 {
		return uint16(depth)
	}
	name := cmp.Or(t.run.bots[coalition], "a bot") // Only a manifest has the names.
	if len(t.bots) >= maxBots {
		name = "other bots"
	}
	i := slices.Index(t.bots, name)
	if i < 0 {
		i = len(t.bots)
		t.bots = append(t.bots, name)
	}
	return uint16(firstBot + 2*i)
}

// player returns the depth or the bot that a key's depth stands for.
func (t *tally) player(keyDepth uint16) (depth int, bot string) {
	if keyDepth < firstBot {
		return int(keyDepth), ""
	}
	return 0, t.bots[(keyDepth-firstBot)/2]
}

// soloPlayer and coalitionPlayer name who played: a bot, or else a depth.
func (g Group) soloPlayer() string { return cmp.Or(g.SoloBot, strconv.Itoa(g.SoloDepth)) }
func (g Group) coalitionPlayer() string {
	return cmp.Or(g.CoalitionBot, strconv.Itoa(g.CoalitionDepth))
}

// soloAxis and coalitionAxis say what tells the players of some rates apart.
func soloAxis(rates []GroupRate) string {
	if slices.ContainsFunc(rates, func(r GroupRate) bool { return r.SoloBot != "" }) {
		return "solo player"
	}
	return "solo depth"
}

func coalitionAxis(rates []GroupRate) string {
	if slices.ContainsFunc(rates, func(r GroupRate) bool { return r.CoalitionBot != "" }) {
		return "their player"
	}
	return "their depth"
}
