package report

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/tron/tron/search"
)

// In a key, a bot stands in the place of a depth, as a number beyond all depths.
const (
	firstBot = search.MaxDepth + 1
	maxBots  = math.MaxUint16 - firstBot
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
	return uint16(firstBot + i)
}

// player returns the depth or the bot that a key's depth stands for.
func (t *tally) player(keyDepth uint16) (depth int, bot string) {
	if keyDepth < firstBot {
		return int(keyDepth), ""
	}
	return 0, t.bots[keyDepth-firstBot]
}

// soloPlayer and coalitionPlayer name who played: a bot, or else a depth.
func (g Group) soloPlayer() string { return cmp.Or(g.SoloBot, strconv.Itoa(g.SoloDepth)) }
func (g Group) coalitionPlayer() string {
	return cmp.Or(g.CoalitionBot, strconv.Itoa(g.CoalitionDepth))
}

// soloAxis and coalitionAxis say what tells the players of some rates apart.
func soloAxis(rates []GroupRate) string {
	if slices.ContainsFunc(rates, func(r GroupRate) bool { return r.SoloBot != "" }) {
		return "solo depth or bot"
	}
	return "solo depth"
}

func coalitionAxis(rates []GroupRate) string {
	if slices.ContainsFunc(rates, func(r GroupRate) bool { return r.CoalitionBot != "" }) {
		return "their depth or bot"
	}
	return "their depth"
}

// letterBots gives each bot a letter in place of its name, which would not fit on an axis.
func letterBots(rates []GroupRate) (lettered []GroupRate, names []string) {
	letter := func(name string) string {
		if name == "" {
			return ""
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
		return botLetter(slices.Index(names, name))
	}
	for _, r := range rates {
		r.SoloBot, r.CoalitionBot = letter(r.SoloBot), letter(r.CoalitionBot)
		lettered = append(lettered, r)
	}
	return lettered, names
}

// botLetter counts from A to Z, and then from A1.
func botLetter(i int) string {
	return string(rune('A'+i%26)) + strings.TrimPrefix(strconv.Itoa(i/26), "0")
}
